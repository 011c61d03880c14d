#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <deque>
#include <span>

#include "grid/extent.hpp"
#include "support/platform.hpp"

namespace gridpath {

struct FieldEntry {
  double cost;
  CellIndex cell;
  /// The search entered the cell in this direction. It is used only with a turn cost.
  std::uint32_t heading;
};

/// This open list is a multi-level bucket queue (Denardo and Fox, 1979). The lowest buckets are as
/// wide as the cheapest step, so no entry can improve another in its bucket, and none needs
/// sorting. Each further level has buckets 256 times as wide, which are spread over the levels
/// below when their turn comes, so costs may differ by any factor.
class LevelQueue {
 public:
  static constexpr std::size_t page_size = 128;

  /// Resets an empty queue to cost 0. Each of its finest buckets then spans `width` in cost.
  void restart(double width);

  /// Adds an entry, which must be no cheaper than the entries that were taken last.
  void push(const FieldEntry& entry) {
    const std::uint64_t key = key_for(entry.cost);
    std::size_t slot = key % slots;
    if ((key ^ current_key_) >= slots) [[unlikely]] {
      slot = enter_upper_level(key);
    }
    Bucket& bucket = buckets_[slot];
    if (bucket.top == bucket.end) [[unlikely]] {
      add_page(slot);
    }
    *bucket.top++ = entry;
  }

  /// Removes and returns up to `page_size` entries of the cheapest bucket, valid until the next
  /// `take` or `restart`. The result is empty if the queue is, or if the call has only moved
  /// entries from a coarse bucket into finer ones.
  [[nodiscard]] std::span<FieldEntry> take();
  /// Removes and returns some entries, whatever their cost. The queue must not be empty.
  [[nodiscard]] std::span<FieldEntry> take_any() { return take_page(first_slot()); }
  [[nodiscard]] bool empty() const { return first_slot() == buckets_.size(); }
  /// Returns a lower bound on the cost of every entry that is still to be taken.
  [[nodiscard]] double floor() const {
    return (current_key_ < first_sparse_key ? static_cast<double>(current_key_)
                                            : std::bit_cast<double>(current_key_ + bits_over_key)) /
           per_width_;
  }

 private:
  static constexpr unsigned slot_bits = 8;
  static constexpr std::size_t slots = 1 << slot_bits;
  static constexpr std::size_t levels = 64 / slot_bits;

  /// A key counts the finest buckets' widths. From here on a double has no fraction, and so the
  /// keys count doubles, and never overflow.
  static constexpr std::uint64_t first_sparse_key = std::uint64_t{1} << 52;
  static constexpr std::uint64_t bits_over_key =
      std::bit_cast<std::uint64_t>(0x1p52) - first_sparse_key;

  struct Page {
    std::array<FieldEntry, page_size> entries;
    Page* below;
  };
  /// A bucket keeps its entries in a stack of fixed-size arrays (pages), all full but the top one.
  struct Bucket {
    FieldEntry* top = nullptr;
    FieldEntry* end = nullptr;
    Page* page = nullptr;
  };

  [[nodiscard]] std::uint64_t key_for(double cost) const {
    const double widths = cost * per_width_;
    if (widths >= 0x1p52) [[unlikely]] {
      return std::bit_cast<std::uint64_t>(widths) - bits_over_key;
    }
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(widths));
  }
  [[nodiscard]] std::size_t first_slot() const;
  [[nodiscard]] bool is_in_use(std::size_t slot) const { return buckets_[slot].page != nullptr; }
  /// Returns the index of the coarse bucket for `key`, a cost in units of the finest buckets'
  /// width, and updates that bucket's least key.
  GRIDPATH_NOINLINE std::size_t enter_upper_level(std::uint64_t key);
  void add_page(std::size_t slot);
  void recycle_taken_page();
  [[nodiscard]] std::span<FieldEntry> take_page(std::size_t slot);

  std::array<Bucket, levels * slots> buckets_;
  std::array<std::uint64_t, levels * slots / 64> in_use_{};
  /// For each coarse bucket, this is its least entry's cost in units of the finest buckets' width.
  std::array<std::uint64_t, levels * slots> least_keys_{};
  /// This is the index of the coarse bucket whose entries are being moved to finer buckets, or 0.
  std::size_t spreading_ = 0;
  /// This owns the arrays that store entries. Buckets reuse them, so that they stay few and cached.
  std::deque<Page> pages_;
  Page* spare_ = nullptr;
  Page* taken_ = nullptr;
  double per_width_ = 1;
  std::uint64_t current_key_ = 0;
};

}  // namespace gridpath
