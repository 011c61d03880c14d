#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gridpath/check/checker.hpp"
#include "gridpath/grid/grid.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/observer.hpp"

namespace gridpath {

/// One algorithm's answer, as far as a picture needs it.
struct DrawnSearch {
  std::string label;
  Claim claim;
  Counters counters;
  /// Joined by straight lines.
  std::vector<PlanePoint> path;
  /// Its nodes are then the top left corners of cells.
  bool is_in_plane = false;
  /// Searches again under an observer, so that the timed search needs none. It does nothing for an
  /// algorithm that cannot be traced.
  std::function<void(SearchObserver&)> trace = [](SearchObserver&) {};
};

/// A map, and the searches to show on it side by side.
struct Scene {
  std::string title;
  const Grid* grid = nullptr;
  std::optional<Query> query;
  /// Cells to pass, and the other goals.
  std::vector<Point> stops;
  std::vector<DrawnSearch> searches;
  /// For searches in the plane.
  Anchor anchor = Anchor::centre;
  /// A shell command that lacks only `--from` and `--to`.
  std::string solve_command;
};

/// The map with the walls and costs that the rules add.
[[nodiscard]] Grid ground_under(const Grid& grid, Rules rules);

/// Such as "astar: cost 12.5, 40 expanded".
[[nodiscard]] std::string caption_of(const DrawnSearch& search);

}  // namespace gridpath
