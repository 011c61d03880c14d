#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "search/length.hpp"
#include "search/open_entry.hpp"
#include "support/platform.hpp"

namespace gridpath {

/// This open list never sorts. It serves searches that take single steps where all cells cost 1.
///
/// With the octile, Manhattan or zero heuristic, a step raises f by one of only seven amounts: 0,
/// 2-√2, 2√2-2, 1, √2, 2 or 2√2. Nodes leave in order of f, so the successors that share an amount
/// arrive in order too, and a first-in-first-out queue (a lane) for each amount stays sorted. Nodes
/// at the current f wait on a stack, which breaks ties toward the goal.
class LaneQueue {
 public:
  void reset(const OpenEntry& first) {
    for (Lane& lane : lanes_) {
      lane.head = lane.tail = lane.slots.data();
      lane.end = lane.head + first_room;
    }
    level_ = first.key;
    size_ = 0;
    push(first);
  }

  [[nodiscard]] bool empty() const { return size_ == 0; }

  void push(const OpenEntry& entry) {
    lanes_[(entry.key - level_) >> lane_shift].push(entry);
    ++size_;
  }

  OpenEntry pop() {
    if (stack().empty()) {
      load_next_level();
    }
    --size_;
    return *--stack().tail;
  }

 private:
  /// A step's rise in f, shifted right by this, picks its queue. Each possible rise gets its own.
  static constexpr unsigned lane_shift = 21;
  static constexpr std::size_t lane_count = ((2 * diagonal_length) >> lane_shift) + 1;
  static constexpr std::size_t first_room = 256;

  struct Lane {
    std::vector<OpenEntry> slots = std::vector<OpenEntry>(first_room);
    OpenEntry* head = slots.data();
    OpenEntry* tail = head;
    /// Reaching this point calls `make_room`. Each query resets it, however large `slots` is, so
    /// the memory needed does not depend on earlier queries, and a repeated query allocates
    /// nothing.
    OpenEntry* end = head + first_room;

    [[nodiscard]] bool empty() const { return head == tail; }
    [[nodiscard]] std::uint64_t first_key() const {
      return empty() ? std::numeric_limits<std::uint64_t>::max() : head->key;
    }

    void push(const OpenEntry& entry) {
      *tail++ = entry;
      if (tail == end) [[unlikely]] {
        make_room();
      }
    }

    /// Moves the queued entries to the front of `slots`, and leaves at least as much space free.
    GRIDPATH_NOINLINE void make_room() {
      const auto waiting = static_cast<std::size_t>(tail - head);
      const std::size_t room = std::max(static_cast<std::size_t>(end - slots.data()), 2 * waiting);
      if (head != slots.data()) {
        std::copy(head, tail, slots.data());
      }
      slots.resize(std::max(slots.size(), room));
      head = slots.data();
      tail = head + waiting;
      end = head + room;
    }
  };

  Lane& stack() { return lanes_[0]; }

  void load_next_level() {
    level_ = std::numeric_limits<std::uint64_t>::max();
    for (const Lane& lane : lanes_) {
      level_ = std::min(level_, lane.first_key());
    }
    for (std::size_t index = 1; index < lane_count; ++index) {
      for (Lane& lane = lanes_[index]; lane.first_key() == level_; ++lane.head) {
        stack().push(*lane.head);
      }
    }
  }

  std::array<Lane, lane_count> lanes_;
  std::uint64_t level_ = 0;
  std::size_t size_ = 0;
};

}  // namespace gridpath
