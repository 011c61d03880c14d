#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "grid/point.hpp"

namespace gridpath {

/// Lists the straight directions clockwise, then the diagonals: diagonal 4 + i lies between
/// straight direction i and the next. The enum is unscoped because directions index tables.
enum Direction : std::uint8_t {
  north,
  east,
  south,
  west,
  north_east,
  south_east,
  south_west,
  north_west
};

constexpr auto names_of(Direction) {
  return std::to_array<std::string_view>({"N", "E", "S", "W", "NE", "SE", "SW", "NW"});
}

inline constexpr std::array<Point, 8> unit_steps{
    {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};

[[nodiscard]] constexpr Point step(Direction direction) { return unit_steps[direction]; }
[[nodiscard]] constexpr bool is_diagonal(Direction direction) { return direction >= north_east; }

/// Returns `direction` after `quarters` right turns of 90 degrees.
[[nodiscard]] constexpr Direction turned(Direction direction, int quarters) {
  return static_cast<Direction>((direction & 4) | ((direction + quarters) & 3));
}

[[nodiscard]] constexpr Direction opposite(Direction direction) { return turned(direction, 2); }

[[nodiscard]] constexpr Flow reversed(Flow flow) {
  return flow == Flow::to ? Flow::from : Flow::to;
}

/// Returns the direction 45 degrees clockwise.
[[nodiscard]] constexpr Direction veer_right(Direction direction) {
  return static_cast<Direction>(is_diagonal(direction) ? (direction + 1) & 3 : direction + 4);
}

/// Returns the direction 45 degrees anticlockwise.
[[nodiscard]] constexpr Direction veer_left(Direction direction) {
  return turned(veer_right(direction), 3);
}

/// Returns the direction whose step has the signs of `offset`, which must not be zero.
[[nodiscard]] constexpr Direction direction_of(Point offset) {
  constexpr std::array<Direction, 9> by_sign{north_west, north,      north_east, west,      north,
                                             east,       south_west, south,      south_east};
  const Point unit = sign(offset);
  return by_sign[(3 * unit.y) + unit.x + 4];
}

/// Holds a set of directions in one byte. Iteration gives the straight directions first.
struct DirectionSet {
  std::uint8_t bits = 0;

  struct Iterator {
    unsigned rest;
    constexpr Direction operator*() const { return static_cast<Direction>(std::countr_zero(rest)); }
    constexpr void operator++() { rest &= rest - 1; }
    friend constexpr bool operator==(Iterator, Iterator) = default;
  };

  template <class... Directions>
  [[nodiscard]] static constexpr DirectionSet of(Directions... directions) {
    return {static_cast<std::uint8_t>(((1U << directions) | ...))};
  }

  [[nodiscard]] constexpr bool has(Direction direction) const {
    return ((bits >> direction) & 1) != 0;
  }
  [[nodiscard]] constexpr bool empty() const { return bits == 0; }
  [[nodiscard]] constexpr Iterator begin() const { return {bits}; }
  [[nodiscard]] static constexpr Iterator end() { return {0}; }

  friend constexpr bool operator==(DirectionSet, DirectionSet) = default;
  friend constexpr DirectionSet operator&(DirectionSet a, DirectionSet b) {
    return {static_cast<std::uint8_t>(a.bits & b.bits)};
  }
  friend constexpr DirectionSet operator|(DirectionSet a, DirectionSet b) {
    return {static_cast<std::uint8_t>(a.bits | b.bits)};
  }
  constexpr DirectionSet operator~() const { return {static_cast<std::uint8_t>(~bits)}; }
  constexpr void add(Direction direction) { *this = *this | of(direction); }
  constexpr void remove(Direction direction) { *this = *this & ~of(direction); }
};

inline constexpr DirectionSet all_directions{0xff};
inline constexpr DirectionSet straight_directions{0x0f};
inline constexpr DirectionSet diagonal_directions{0xf0};

}  // namespace gridpath
