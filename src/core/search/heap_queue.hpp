#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <vector>

#include "search/open_entry.hpp"

namespace gridpath {

/// This open list takes any keys, and is a 4-ary heap plus a stack. A key no higher than the last
/// one taken goes on the stack, which avoids the heap and breaks ties toward the goal.
class HeapQueue {
 public:
  HeapQueue() : heap_(2 * arity, vacant) {}

  /// Makes room for this many entries, so that no search with fewer has to allocate.
  void reserve(std::size_t entries) {
    heap_.resize(std::max(heap_.size(), entries + arity + 1), vacant);
    stack_.reserve(entries);
  }

  void clear() {
    std::fill_n(heap_.begin(), size_, vacant);
    size_ = 0;
    stack_.clear();
    stack_limit_ = 0;
  }

  void reset(const OpenEntry& first) {
    clear();
    stack_.push_back(first);
    stack_limit_ = first.key;
  }

  [[nodiscard]] bool empty() const { return size_ == 0 && stack_.empty(); }

  [[nodiscard]] std::uint64_t least_key() const {
    return stack_.empty() ? heap_[0].key : std::min(stack_.back().key, heap_[0].key);
  }

  /// Returns the entry that `pop` would take.
  [[nodiscard]] const OpenEntry& least() const {
    return !stack_.empty() && stack_.back().key <= heap_[0].key ? stack_.back() : heap_[0];
  }

  void push(const OpenEntry& entry) {
    if (entry.key <= stack_limit_) {
      stack_.push_back(entry);
      stack_limit_ = entry.key;
    } else {
      push_to_heap(entry);
    }
  }

  OpenEntry pop() {
    const bool from_stack = !stack_.empty() && stack_.back().key <= heap_[0].key;
    const OpenEntry best = from_stack ? stack_.back() : heap_[0];
    from_stack ? stack_.pop_back() : remove_root();
    stack_limit_ = best.key;
    return best;
  }

  /// Passes the state to a function that saves or restores it.
  void archive(auto& archive) {
    std::vector entries(heap_.begin(), heap_.begin() + static_cast<std::ptrdiff_t>(size_));
    archive(entries, stack_, stack_limit_);
    size_ = entries.size();
    heap_.assign(std::max(heap_.size(), size_ + (2 * arity)), vacant);
    std::ranges::copy(entries, heap_.begin());
  }

 private:
  static constexpr std::size_t arity = 4;
  /// This entry fills the heap past its end, so that a node's children need no bounds checks.
  static constexpr OpenEntry vacant{std::numeric_limits<std::uint64_t>::max(), {}, 0};

  void push_to_heap(const OpenEntry& entry) {
    if (size_ + arity >= heap_.size()) [[unlikely]] {
      heap_.resize(2 * heap_.size(), vacant);
    }
    sift_up(size_++, entry);
  }

  void sift_up(std::size_t hole, const OpenEntry& entry) {
    while (hole > 0 && entry.key < heap_[(hole - 1) / arity].key) {
      heap_[hole] = heap_[(hole - 1) / arity];
      hole = (hole - 1) / arity;
    }
    heap_[hole] = entry;
  }

  /// Removes the least entry. The hole sinks to the bottom, and the last entry rises from there.
  /// That entry rarely rises far, and the descent has no branch that depends on a key.
  void remove_root() {
    const OpenEntry last = heap_[--size_];
    heap_[size_] = vacant;
    if (size_ == 0) {
      return;
    }
    std::size_t hole = 0;
    for (std::size_t first = 1; first < size_; first = (arity * hole) + 1) {
      const std::size_t child = least_of_four(first);
      heap_[hole] = heap_[child];
      hole = child;
    }
    sift_up(hole, last);
  }

  [[nodiscard]] std::size_t least_of_four(std::size_t first) const {
    const OpenEntry* const four = &heap_[first];
    const auto left = static_cast<std::size_t>(four[1].key < four[0].key);
    const auto right = static_cast<std::size_t>(four[3].key < four[2].key) + 2;
    const auto take_right = static_cast<std::size_t>(std::min(four[2].key, four[3].key) <
                                                     std::min(four[0].key, four[1].key));
    return first + left + ((right - left) & -take_right);
  }

  std::vector<OpenEntry> heap_;
  std::size_t size_ = 0;
  std::vector<OpenEntry> stack_;
  /// An entry goes on the stack only if its key is at most this, which keeps the stack sorted.
  std::uint64_t stack_limit_ = 0;
};

}  // namespace gridpath
