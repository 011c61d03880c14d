#pragma once

#include <cmath>
#include <optional>

#include "gridpath/frame.hpp"

namespace gridpath {

/// Returns the cell at `x`, `y`: world coordinates if there is a `frame`, and otherwise a column
/// and a row, which give nothing unless they are whole numbers.
[[nodiscard]] inline std::optional<Point> cell_for(double x, double y,
                                                   const std::optional<Frame>& frame) {
  if (frame) {
    return frame->cell_at({x, y});
  }
  const auto is_whole = [](double number) {
    return std::floor(number) == number && std::abs(number) <= 1e9;
  };
  return is_whole(x) && is_whole(y) ? std::optional(Point{static_cast<int>(x), static_cast<int>(y)})
                                    : std::nullopt;
}

}  // namespace gridpath
