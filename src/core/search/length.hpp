#pragma once

#include <cstdint>

#include "grid/direction.hpp"

namespace gridpath {

/// A `Length` is a path's length in fixed point, for maps whose free cells all cost 1. Integers
/// make equal lengths compare equal, whatever the order of their steps.
using Length = std::uint64_t;

/// These are the fixed-point lengths of a straight and a diagonal step. Their ratio is a
/// continued-fraction convergent of √2, and ranks two paths exactly unless their counts of diagonal
/// steps differ by millions. The longest path on the largest map needs 52 bits.
inline constexpr Length straight_length = 6'625'109;
inline constexpr Length diagonal_length = 9'369'319;

[[nodiscard]] constexpr double in_steps(Length length) {
  return static_cast<double>(length) / straight_length;
}

constexpr Length step_length(Direction direction) {
  return is_diagonal(direction) ? diagonal_length : straight_length;
}

[[nodiscard]] inline Length octile_length(Point offset) {
  return (straight_length * static_cast<unsigned>(longer_side(offset))) +
         ((diagonal_length - straight_length) * static_cast<unsigned>(shorter_side(offset)));
}

[[nodiscard]] inline Length manhattan_length(Point offset) {
  return straight_length * static_cast<unsigned>(manhattan(offset));
}

}  // namespace gridpath
