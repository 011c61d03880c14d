#pragma once

#include <optional>
#include <span>
#include <string>

#include "gridpath/frame.hpp"
#include "report/json.hpp"

namespace gridpath::cli {

/// Spells places and costs for output: in cells, or with a frame in the world's units.
struct Coordinates {
  std::optional<Frame> frame;

  [[nodiscard]] double cost(double cells) const { return frame ? frame->in_world(cells) : cells; }
  [[nodiscard]] Json cell(Point point) const;
  [[nodiscard]] Json cells(std::span<const Point> points) const;
  [[nodiscard]] Json in_plane(PlanePoint point) const;
  [[nodiscard]] Json rules(Rules in_cells) const;
};

/// `X,Y` for a place that the above gave.
[[nodiscard]] std::string place_text(const Json& place);

}  // namespace gridpath::cli
