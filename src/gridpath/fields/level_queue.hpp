#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "gridpath/grid/extent.hpp"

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
  using Bucket = std::vector<FloodEntry>;

  /// Empties the queue onto the end of `entries`, and lets it take any cost again.
  void restart(double width, Bucket& entries);

  /// No cheaper than the bucket that was taken last.
  void push(const FloodEntry& entry) { bucket_for(entry.cost).push_back(entry); }

  /// For a caller that then adds to it.
  Bucket& bucket_for(double cost) {
    const std::uint64_t key = key_for(cost);
    std::size_t slot = key % slots;
    if ((key ^ now_) >= slots) {
      const auto level = static_cast<unsigned>(std::bit_width(key ^ now_) - 1) / slot_bits;
      slot = (level * slots) + ((key >> (level * slot_bits)) % slots);
    }
    if (buckets_[slot].size() == buckets_[slot].capacity()) [[unlikely]] {
      open(slot);
    }
    return buckets_[slot];
  }

  /// Replaces `bucket` with the cheapest one. Returns false if there is none.
  bool take(Bucket& bucket);
  [[nodiscard]] bool empty() const { return first_slot() == buckets_.size(); }
  /// No entry that is still to come is cheaper.
  [[nodiscard]] double floor() const { return static_cast<double>(now_) / per_width_; }

 private:
  static constexpr unsigned slot_bits = 8;
  static constexpr std::size_t slots = 1 << slot_bits;
  static constexpr std::size_t levels = 64 / slot_bits;

  [[nodiscard]] std::uint64_t key_for(double cost) const {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(cost * per_width_));
  }
  [[nodiscard]] std::size_t first_slot() const;
  void open(std::size_t slot);
  /// The slot is left without memory, and that of `bucket` becomes a spare.
  void move_out(std::size_t slot, Bucket& bucket);

  std::array<Bucket, levels * slots> buckets_;
  std::array<std::uint64_t, levels * slots / 64> in_use_{};
  /// Few buckets are in use at a time, so they pass their memory on, which keeps it in the cache.
  std::vector<Bucket> spares_;
  double per_width_ = 1;
  std::uint64_t now_ = 0;
};

}  // namespace gridpath
