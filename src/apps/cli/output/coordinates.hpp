#pragma once

#include <optional>
#include <span>
#include <string>

#include "gridpath/frame.hpp"
#include "report/json.hpp"

namespace gridpath::cli {

/// This converts points and costs for output: to world units if there is a frame, or else to cells.
struct Coordinates {
  std::optional<Frame> frame;

  [[nodiscard]] double cost(double cells) const { return frame ? frame->in_world(cells) : cells; }
  [[nodiscard]] Json cell(Point point) const;
  [[nodiscard]] Json cells(std::span<const Point> points) const;
  [[nodiscard]] Json in_plane(PlanePoint point) const;
  [[nodiscard]] Json rules(Rules in_cells) const;
};

/// Returns "X,Y" for a JSON point that `Coordinates` has made.
[[nodiscard]] std::string point_text(const Json& place);

}  // namespace gridpath::cli
