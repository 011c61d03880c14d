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
  /// True under --walk. Seconds are the same in cells and in the world.
  bool costs_are_seconds = false;

  [[nodiscard]] double cost(double cells) const {
    return frame && !costs_are_seconds ? frame->in_world(cells) : cells;
  }
  /// Converts a cost the other way, from the units of the output to those of a search.
  [[nodiscard]] double cost_in_cells(double given) const {
    return frame && !costs_are_seconds ? frame->in_cells(given) : given;
  }
  [[nodiscard]] Json cell(Point point) const;
  [[nodiscard]] Json cells(std::span<const Point> points) const;
  [[nodiscard]] Json in_plane(PlanePoint point) const;
  [[nodiscard]] Json rules(Rules in_cells) const;
};

/// True if the numbers of this rule that scale with cells are costs, and not distances.
[[nodiscard]] inline bool is_cost(const Rule& rule) {
  return rule.name == "turn_cost" || rule.name == "climb";
}

/// Returns "X,Y" for a JSON point that `Coordinates` has made.
[[nodiscard]] std::string point_text(const Json& place);

}  // namespace gridpath::cli
