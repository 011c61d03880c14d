#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "check/checker.hpp"
#include "grid/grid.hpp"
#include "gridpath/field.hpp"
#include "gridpath/observer.hpp"

namespace gridpath {

/// This holds what a picture needs of one algorithm's answer.
struct DrawnSearch {
  std::string label;
  ReportedResult reported;
  Counters counters;
  /// The path's points are joined by straight lines.
  std::vector<PlanePoint> path;
  /// True if the search ran in the plane. Its nodes are then the top left corners of cells.
  bool is_in_plane = false;
  bool can_trace = false;
  /// This says why the goal was not reached. It is empty if the goal was reached.
  std::string reason;
  /// This repeats the search under an observer, so that the timed search needs none. It does
  /// nothing for an algorithm that cannot be traced.
  std::function<void(SearchObserver&)> trace = [](SearchObserver&) {};
};

/// This is the command that a saved page offers once the user has clicked a start and a goal.
struct PageCommand {
  /// The text is a shell command that lacks only `--from` and `--to`.
  std::string text;
  /// If the map has no file, the page embeds one and offers it for download under this name.
  std::string download_name;
  std::function<std::string()> download_contents;
};

/// This holds a map and the searches to draw on it side by side.
struct Scene {
  std::string title;
  /// This is the map as it was read, without wall margins.
  const Grid* grid = nullptr;
  std::optional<Query> query;
  /// These are the waypoints, and the goals other than the one in `query`.
  std::vector<Point> stops;
  /// Other units bar these cells, which `grid` has as walls.
  std::vector<Point> taken;
  std::vector<DrawnSearch> searches;
  /// The rules determine the wall margins, and where a path in the plane ends.
  Rules rules;
  PageCommand solve_command;
};

/// This holds a field and its map, ready to be drawn.
struct FieldScene {
  std::string title;
  /// This is the map as it was read, without wall margins.
  const Grid* grid;
  Rules rules;
  const Field* field;
  Flow flow;
  std::span<const Point> sources;
};

/// Returns the map with the walls and costs that the rules add, or nothing if they add none.
[[nodiscard]] std::optional<Grid> map_with_margins(const Grid& grid, Rules rules);

/// Returns a caption such as "astar: cost 12.5, 40 expanded".
[[nodiscard]] std::string caption_of(const DrawnSearch& search);

}  // namespace gridpath
