#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "check/checker.hpp"
#include "grid/grid.hpp"
#include "grid/point.hpp"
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
  bool can_trace = false;
  /// Why the goal was not reached, or empty if it was.
  std::string reason;
  /// Searches again under an observer, so that the timed search needs none. It does nothing for an
  /// algorithm that cannot be traced.
  std::function<void(SearchObserver&)> trace = [](SearchObserver&) {};
};

/// What a saved page offers for two cells that are clicked.
struct PageCommand {
  /// A shell command that lacks only `--from` and `--to`.
  std::string text;
  /// Set if the map has no file to name. The page then holds one, to be saved under this name.
  std::string download_name;
  std::function<std::string()> download_contents;
};

/// A map, and the searches to show on it side by side.
struct Scene {
  std::string title;
  /// The map as it was read, without the margins of its walls.
  const Grid* grid = nullptr;
  std::optional<Query> query;
  /// Cells to pass, and the other goals.
  std::vector<Point> stops;
  /// Cells that other units bar. The grid has them as walls.
  std::vector<Point> taken;
  std::vector<DrawnSearch> searches;
  /// These give the margins of walls, and where a path in the plane ends.
  Rules rules;
  PageCommand solve_command;
};

/// The map with the walls and costs that the rules add, or nothing if they add none.
[[nodiscard]] std::optional<Grid> ground_under(const Grid& grid, Rules rules);

/// Such as "astar: cost 12.5, 40 expanded".
[[nodiscard]] std::string caption_of(const DrawnSearch& search);

}  // namespace gridpath
