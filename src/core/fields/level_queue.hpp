#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <deque>
#include <span>

#include "grid/extent.hpp"
#include "support/platform.hpp"

namespace gridpath {

struct FloodEntry {
  double cost;
  CellIndex cell;
  /// Only if turns cost.
  std::uint32_t heading;
};

/// Buckets as wide as the cheapest step, so that no entry can improve another of its bucket, and
/// none needs sorting. Each further level has buckets 256 times as wide, which are spread over the
/// levels below when their turn comes; so costs may differ by any factor.
class LevelQueue {
 public:
  static constexpr std::size_t page_size = 128;

  /// Lets a queue that is empty take any cost again.
  void restart(double width);

  /// No cheaper than the entries that were taken last.
  void push(const FloodEntry& entry) {
    const std::uint64_t key = key_for(entry.cost);
    std::size_t slot = key % slots;
    if ((key ^ now_) >= slots) [[unlikely]] {
      slot = enter_upper_level(key);
    }
    Bucket& bucket = buckets_[slot];
    if (bucket.top == bucket.end) [[unlikely]] {
      add_page(slot);
    }
    *bucket.top++ = entry;
  }

  /// Up to a page of the cheapest bucket, valid until the next `take` or `restart`. It is empty if
  /// the queue is, or if the call has only spread a page of a wider bucket over the levels below.
  [[nodiscard]] std::span<FloodEntry> take();
  /// A page of any bucket, to empty the queue before a `restart`. The queue must not be empty.
  [[nodiscard]] std::span<FloodEntry> take_any() { return take_page(first_slot()); }
  [[nodiscard]] bool empty() const { return first_slot() == buckets_.size(); }
  /// No entry that is still to come is cheaper.
  [[nodiscard]] double floor() const { return static_cast<double>(now_) / per_width_; }

 private:
  static constexpr unsigned slot_bits = 8;
  static constexpr std::size_t slots = 1 << slot_bits;
  static constexpr std::size_t levels = 64 / slot_bits;

  struct Page {
    std::array<FloodEntry, page_size> entries;
    Page* below;
  };
  /// A stack of pages, all full but the uppermost.
  struct Bucket {
    FloodEntry* top = nullptr;
    FloodEntry* end = nullptr;
    Page* page = nullptr;
  };

  [[nodiscard]] std::uint64_t key_for(double cost) const {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(cost * per_width_));
  }
  [[nodiscard]] std::size_t first_slot() const;
  [[nodiscard]] bool is_in_use(std::size_t slot) const { return buckets_[slot].page != nullptr; }
  /// Returns the slot for a key above the lowest level, and notes the key if it is the least there.
  GRIDPATH_NOINLINE std::size_t enter_upper_level(std::uint64_t key);
  void add_page(std::size_t slot);
  void spare_taken_page();
  [[nodiscard]] std::span<FloodEntry> take_page(std::size_t slot);

  std::array<Bucket, levels * slots> buckets_;
  std::array<std::uint64_t, levels * slots / 64> in_use_{};
  /// The least key in each bucket above the lowest level.
  std::array<std::uint64_t, levels * slots> least_keys_{};
  /// The bucket that is being spread, or 0.
  std::size_t spreading_ = 0;
  /// Few buckets are in use at a time, so they pass pages on, which keeps those in the cache.
  std::deque<Page> pages_;
  Page* spare_ = nullptr;
  Page* taken_ = nullptr;
  double per_width_ = 1;
  std::uint64_t now_ = 0;
};

}  // namespace gridpath
