#pragma once

#include <optional>
#include <span>
#include <string>

#include "formats/common/projection.hpp"
#include "gridpath/frame.hpp"
#include "report/json.hpp"

namespace gridpath::cli {

/// This converts points and costs for output: to world units if there is a frame, or else to cells.
struct Coordinates {
  std::optional<Frame> frame;
  /// True under --walk. Seconds are the same in cells and in the world.
  bool costs_are_seconds = false;
  /// These say where the map lies on the globe, if that is known, even without --world.
  std::optional<Frame> frame_on_globe;
  Projection projection;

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
  /// Returns the rules with their lengths and costs in the units of the output.
  [[nodiscard]] Rules rules(Rules in_cells) const;
  /// Converts the text of one rule's value the other way. What is no number stays as it is.
  [[nodiscard]] std::string rule_in_cells(const Rule& rule, std::string_view text) const;
};

/// Returns "X,Y" for a JSON point that `Coordinates` has made.
[[nodiscard]] std::string point_text(const Json& place);

}  // namespace gridpath::cli
