#pragma once

#include <array>
#include <bit>

#include "grid/bit_matrix.hpp"
#include "grid/direction.hpp"
#include "grid/point.hpp"
#include "support/page_array.hpp"

namespace gridpath {

/// Describes where a straight scan ends.
struct Stop {
  /// This counts the steps to the jump point, or to the wall.
  int distance;
  bool is_jump_point;
};

/// Holds the walls, laid out for scans in one straight direction. A scan stops at a wall, or at a
/// jump point, where a wall to the side has just ended.
///
/// The map is turned so that scans run toward higher bits, and is cut across the scans into strips
/// one word wide. Neighbouring lines are neighbouring words, so one vector load starts several
/// scans. Strips overlap by half, so a scan always starts with at least half a word ahead.
class StopMap {
 public:
  using Word = BitMatrix::Word;
  static constexpr int half_word = BitMatrix::word_bits / 2;
  static constexpr int most_lanes = 8;

  /// Locates a cell by its line, counted from the scan's left, and its distance along that line.
  struct Position {
    int line;
    int along;
  };

  /// Returns the maps for north, east, south and west, in that order.
  [[nodiscard]] static std::array<StopMap, 4> for_all_directions(const BitMatrix& open);

  [[nodiscard]] Position position_of(Point point) const {
    return {origin_.line + (point.y * ahead_.x) - (point.x * ahead_.y),
            origin_.along + (point.x * ahead_.x) + (point.y * ahead_.y)};
  }
  /// Returns the word of wall bits that holds the cell at `position` in its lower half.
  [[nodiscard]] const Word* word_of(Position position) const {
    return &walls_[(static_cast<unsigned>(position.along) / half_word * strip_size_) +
                   position.line];
  }
  /// Returns how many words apart in `walls_` two successive words of one scan line are stored.
  [[nodiscard]] std::size_t word_stride() const { return 2 * strip_size_; }

  [[nodiscard]] Stop scan(Point from) const {
    const Position position = position_of(from);
    Word ahead = ~Word{1} << (position.along % half_word);
    Word left = 0;
    Word right = 0;
    int distance = -(position.along % half_word);
    for (const Word* word = word_of(position);; word += word_stride()) {
      const Word ended = ends_of(word[-1], left) | ends_of(word[1], right);
      if (const Word stops = (word[0] | ended) & ahead; stops != 0) {
        const int bit = std::countr_zero(stops);
        return {distance + bit, ((word[0] >> bit) & 1) == 0};
      }
      ahead = ~Word{0};
      left = word[-1];
      right = word[1];
      distance += BitMatrix::word_bits;
    }
  }

  /// Returns the number of steps to the next wall, past any jump points.
  [[nodiscard]] int distance_to_wall(Point from) const {
    const Position position = position_of(from);
    const Word* word = word_of(position);
    int distance = -(position.along % half_word);
    Word walls = *word & (~Word{1} << -distance);
    for (; walls == 0; distance += BitMatrix::word_bits) {
      word += word_stride();
      walls = *word;
    }
    return distance + std::countr_zero(walls);
  }

  /// Returns the next cell that is a wall here or in `marks`, which is for the same direction. A
  /// cell of `marks` counts as a jump point.
  [[nodiscard]] Stop scan_marked(Point from, const StopMap& marks) const {
    const Position position = position_of(from);
    Word ahead = ~Word{1} << (position.along % half_word);
    int distance = -(position.along % half_word);
    for (std::size_t word = word_of(position) - walls_.data();; word += word_stride()) {
      if (const Word stops = (walls_[word] | marks.walls_[word]) & ahead; stops != 0) {
        const int bit = std::countr_zero(stops);
        return {distance + bit, ((marks.walls_[word] >> bit) & 1) != 0};
      }
      ahead = ~Word{0};
      distance += BitMatrix::word_bits;
    }
  }

  void set_wall(Point cell, bool is_wall);
  /// Removes all walls, even those round the map.
  void clear() { walls_.reset_to_zero(); }

  [[nodiscard]] std::size_t bytes() const { return walls_.bytes(); }

 private:
  /// The map is padded with this many lines of walls on each side, so vector loads may overrun it.
  static constexpr int margin = most_lanes + 1;

  /// Takes the open cells, already turned so that `direction` points east.
  StopMap(const BitMatrix& turned, Direction direction);

  /// Returns the bits of free cells that follow a wall. `walls_before` is the line's previous word.
  [[nodiscard]] static Word ends_of(Word walls, Word walls_before) {
    return ~walls & ((walls << 1) | (walls_before >> 63));
  }

  Point ahead_;
  Position origin_;
  std::size_t strip_size_;
  PageArray<Word> walls_;
};

using StopMaps = std::array<StopMap, 4>;

[[nodiscard]] inline std::size_t bytes_of(const StopMaps& stops) {
  return 2 * (stops[north].bytes() + stops[east].bytes());
}

/// Holds what scans look for on a map with terrain costs, where it does not follow from the walls.
/// Each map uses its walls to stand for other cells.
struct MarkedStops {
  /// A scan ends at these cells, and reports each of the `marks` up to and including its end.
  StopMaps ends;
  StopMaps marks;
  /// A quadrant's diagonal ends before these cells.
  StopMaps diagonal_ends;
};

}  // namespace gridpath
