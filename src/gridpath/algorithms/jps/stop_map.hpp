#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "gridpath/grid/bit_matrix.hpp"
#include "gridpath/grid/direction.hpp"
#include "gridpath/support/page_array.hpp"

namespace gridpath {

/// Where a straight scan ends.
struct Stop {
  /// The steps to a jump point, or to the wall.
  int distance;
  bool is_jump_point;
};

/// For one straight direction, the cells at which a scan must stop: walls, and jump points, where
/// a wall to the side has just ended.
///
/// The map is turned so that scans run toward higher bits, and cut across them into strips one
/// word wide. Neighbouring lines are neighbouring words, so one vector load starts several scans.
/// Strips overlap by half, so a scan always starts with at least half a word ahead.
class StopMap {
 public:
  using Word = BitMatrix::Word;
  static constexpr int half_word = BitMatrix::word_bits / 2;
  /// Lines of walls on both sides, so that a vector load may run past the map.
  static constexpr int margin = 8;

  /// A cell as turned: its line, which rises to the right, and how far ahead it lies on that.
  struct Spot {
    int line;
    int along;
  };

  /// One for each straight direction, in their order.
  [[nodiscard]] static std::array<StopMap, 4> for_all_directions(const BitMatrix& open);

  /// The same, but with the marked cells in the place of jump points.
  [[nodiscard]] static std::array<StopMap, 4> stopping_at(const BitMatrix& open,
                                                          const BitMatrix& marks);

  [[nodiscard]] Spot spot_of(Point point) const {
    return {origin_.line + (point.y * ahead_.x) - (point.x * ahead_.y),
            origin_.along + (point.x * ahead_.x) + (point.y * ahead_.y)};
  }

  /// The word that has the spot in its lower half.
  [[nodiscard]] std::size_t word_of(Spot spot) const {
    return (static_cast<unsigned>(spot.along) / half_word * strip_size_) + spot.line;
  }
  /// From a word to the one that carries on where it ends.
  [[nodiscard]] std::size_t word_stride() const { return 2 * strip_size_; }
  [[nodiscard]] const Word* walls() const { return walls_.data(); }
  [[nodiscard]] const Word* jump_points() const { return jump_points_.data(); }

  [[nodiscard]] Stop scan(Point from) const {
    const Spot spot = spot_of(from);
    std::size_t word = word_of(spot);
    int distance = -(spot.along % half_word);
    Word stops = (walls_[word] | jump_points_[word]) & (~Word{1} << -distance);
    for (; stops == 0; distance += BitMatrix::word_bits) {
      word += word_stride();
      stops = walls_[word] | jump_points_[word];
    }
    const int bit = std::countr_zero(stops);
    return {distance + bit, ((walls_[word] >> bit) & 1) == 0};
  }

  /// Whether so many steps can be taken before the scan ends.
  [[nodiscard]] bool can_go(Point from, int steps) const {
    const Stop stop = scan(from);
    return steps < stop.distance + static_cast<int>(stop.is_jump_point);
  }

  [[nodiscard]] std::size_t bytes() const { return walls_.bytes() + jump_points_.bytes(); }

 private:
  /// Both matrices are turned to make `direction` point east.
  StopMap(const BitMatrix& turned, const BitMatrix& marks, Direction direction);

  Point ahead_;
  Spot origin_;
  std::size_t strip_size_;
  PageArray<Word> walls_;
  PageArray<Word> jump_points_;
};

using StopMaps = std::array<StopMap, 4>;

}  // namespace gridpath
