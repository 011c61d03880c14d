#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "search/heap_queue.hpp"

namespace gridpath {

/// This open list takes costs of any size, and keeps them in exact order. Keys a little above the
/// least wait unsorted in a ring of narrow buckets, and the others in a heap. So the heap stays
/// tiny if most steps cost about the `usual_step` of `reset`, and does all the work if they do not.
class RingQueue {
 public:
  RingQueue() : heads_(ring_size, none), filled_(ring_size / word_bits) {}

  /// Empties the queue and adds `first`. All keys must be the bits of doubles. `usual_step` is the
  /// cost of a typical step, which sets the width of the buckets.
  void reset(const OpenEntry& first, double usual_step) {
    for (std::size_t word = 0; word < filled_.size(); ++word) {
      for (; filled_[word] != 0; filled_[word] &= filled_[word] - 1) {
        heads_[(word * word_bits) + std::countr_zero(filled_[word])] = none;
      }
    }
    used_ = in_ring_ = 0;
    free_ = none;
    scale_ = buckets_per_step / usual_step;
    bucket_ = bucket_of(first);
    heap_.reset(first);
  }

  void push(const OpenEntry& entry, double /*cost so far*/) {
    const std::uint64_t bucket = bucket_of(entry);
    if (bucket - bucket_ - 1 >= ring_size - word_bits) {
      heap_.push(entry);
      return;
    }
    const std::size_t slot = bucket % ring_size;
    const std::uint32_t item = new_item();
    items_[item] = {entry.key, entry.at, std::exchange(heads_[slot], item)};
    filled_[slot / word_bits] |= std::uint64_t{1} << (slot % word_bits);
    ++in_ring_;
  }

  /// Pops into `entry` the least entry that `is_live` accepts, or returns false. `note` is lost.
  template <class IsLive>
  bool pop(OpenEntry& entry, IsLive is_live) {
    while (in_ring_ > 0 || !heap_.empty()) {
      const std::uint64_t in_heap = heap_.empty() ? never : bucket_of(heap_.least_key());
      if (in_heap > bucket_) {
        const std::uint64_t next = in_ring_ == 0 ? never : next_filled();
        bucket_ = std::min(next, in_heap);
        if (next <= in_heap) {
          if (unload(next < in_heap, entry, is_live)) {
            return true;
          }
          continue;
        }
      }
      entry = heap_.pop();
      if (is_live(entry)) {
        return true;
      }
    }
    return false;
  }

  /// Passes the state to a function that saves or restores it.
  void archive(auto& archive) {
    items_.resize(used_);
    archive(heap_, items_, heads_, filled_, used_, free_, in_ring_, scale_, bucket_);
  }

 private:
  static constexpr std::size_t word_bits = 64;
  static constexpr std::size_t ring_size = 4096;
  static constexpr double buckets_per_step = 256;
  static constexpr std::uint32_t none = ~std::uint32_t{0};
  static constexpr std::uint64_t never = ~std::uint64_t{0};

  [[nodiscard]] std::uint64_t bucket_of(std::uint64_t key) const {
    return static_cast<std::int64_t>(std::min(std::bit_cast<double>(key) * scale_, 0x1p62));
  }
  [[nodiscard]] std::uint64_t bucket_of(const OpenEntry& entry) const {
    return bucket_of(entry.key);
  }

  std::uint32_t new_item() {
    if (free_ != none) {
      return std::exchange(free_, items_[free_].note);
    }
    if (used_ == items_.size()) [[unlikely]] {
      items_.resize((2 * used_) + 256);
    }
    return used_++;
  }

  [[nodiscard]] std::uint64_t next_filled() const {
    std::uint64_t bucket = bucket_;
    std::uint64_t word = filled_[bucket % ring_size / word_bits] >> (bucket % word_bits);
    while (word == 0) {
      bucket = (bucket | (word_bits - 1)) + 1;
      word = filled_[bucket % ring_size / word_bits];
    }
    return bucket + std::countr_zero(word);
  }

  /// Empties the current bucket into the heap, dropping entries that `is_live` rejects. If the
  /// bucket has only one, and the heap has no key in the bucket's range (`is_unrivalled`), it puts
  /// that one in `entry` instead and returns true.
  template <class IsLive>
  bool unload(bool is_unrivalled, OpenEntry& entry, IsLive& is_live) {
    const std::size_t slot = bucket_ % ring_size;
    filled_[slot / word_bits] &= ~(std::uint64_t{1} << (slot % word_bits));
    const bool is_alone = is_unrivalled && items_[heads_[slot]].note == none;
    for (std::uint32_t item = std::exchange(heads_[slot], none); item != none; item = entry.note) {
      entry = items_[item];
      items_[item].note = std::exchange(free_, item);
      --in_ring_;
      if (is_live(entry)) {
        if (is_alone) {
          return true;
        }
        heap_.push(entry);
      }
    }
    return false;
  }

  HeapQueue heap_;
  /// Stores the buckets' entries. `note` links each to the next in its bucket, or in the free list.
  std::vector<OpenEntry> items_;
  std::vector<std::uint32_t> heads_;
  std::vector<std::uint64_t> filled_;
  std::uint32_t used_ = 0;
  std::uint32_t free_ = none;
  std::size_t in_ring_ = 0;
  double scale_ = 1;
  /// This numbers the current bucket. Entries with keys in or below its range are in the heap.
  std::uint64_t bucket_ = 0;
};

}  // namespace gridpath
