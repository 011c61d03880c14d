#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "gridpath/grid/bit_matrix.hpp"
#include "gridpath/grid/direction.hpp"

namespace gridpath {

/// Where a straight scan ends.
struct Stop {
  /// The steps to a jump point, or to the wall.
  int distance;
  bool is_jump_point;

  /// How many steps can be taken before the scan ends.
  [[nodiscard]] int reach() const { return distance - static_cast<int>(!is_jump_point); }
};

/// For one straight direction, the cells at which a scan must stop: walls, and jump points, where
/// a wall to the side has just ended. The map is turned so that the scan runs toward higher bits,
/// which makes it a load, a shift and a count of zeros for each word.
class StopMap {
 public:
  /// A cell's bit. Moving by an offset adds a constant to it.
  using Address = std::ptrdiff_t;

  /// One for each straight direction, in their order.
  [[nodiscard]] static std::array<StopMap, 4> for_all_directions(const BitMatrix& open);

  [[nodiscard]] Address address_of(Point point) const { return origin_ + stride_of(point); }
  [[nodiscard]] Address stride_of(Point offset) const {
    return (offset.x * per_x_) + (offset.y * per_y_);
  }

  [[nodiscard]] Stop scan(Address from) const {
    Address at = from + 1;
    std::uint64_t ahead = bits_from(stops_, at);
    while (ahead == 0) {
      at += sure_bits;
      ahead = bits_from(stops_, at);
    }
    at += std::countr_zero(ahead);
    return {static_cast<int>(at - from), (bits_from(open_, at) & 1) != 0};
  }

  [[nodiscard]] std::size_t bytes() const { return 2 * stops_.size() * sizeof(BitMatrix::Word); }

 private:
  using Words = std::vector<BitMatrix::Word>;

  /// A load starts on a byte, so this many of its bits are sure to lie ahead.
  static constexpr int sure_bits = 56;

  /// `turned` is the map as turned to make `direction` point east.
  StopMap(const BitMatrix& turned, Direction direction);

  [[nodiscard]] static std::uint64_t bits_from(const Words& words, Address at) {
    std::uint64_t word = 0;
    std::memcpy(&word, reinterpret_cast<const std::byte*>(words.data()) + (at >> 3), sizeof word);
    return word >> (at & 7);
  }

  Words stops_;
  Words open_;
  Address origin_ = 0;
  Address per_x_ = 0;
  Address per_y_ = 0;
};

}  // namespace gridpath
