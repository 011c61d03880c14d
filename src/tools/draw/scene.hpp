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
#include "gridpath/search.hpp"

namespace gridpath {

/// This holds what a picture needs of one algorithm's answer.
struct DrawnSearch {
  std::string label;
  ReportedResult reported;
  Counters counters;
  /// The path's points are joined by straight lines. Unless the rules are regular, they are the
  /// centres that all its cells would have on squares.
  std::vector<PlanePoint> path;
  /// True if the search's nodes are the top left corners of cells, as in exact any-angle search.
  bool is_in_plane = false;
  bool can_trace = false;
  /// This says why the goal was not reached. It is empty if the goal was reached.
  std::string reason;
  /// This repeats the search under an observer, so that the timed search needs none. It does
  /// nothing for an algorithm that cannot be traced.
  std::function<void(SearchObserver&)> trace = [](SearchObserver&) {};
};

/// This is the shell command that an HTML picture offers once the user clicks a start and a goal.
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
  /// This is the map as it was read, before the unit's radius and clearance are applied.
  const Grid* grid = nullptr;
  std::optional<Query> query;
  /// These are the waypoints, and the goals other than the one in `query`.
  std::vector<Point> stops;
  /// These cells are blocked by other units. `grid` has them as walls, but they are drawn apart.
  std::vector<Point> taken;
  std::vector<DrawnSearch> searches;
  /// The rules say which cells are too near a wall, and where in a cell an any-angle path ends.
  Rules rules;
  PageCommand solve_command;
};

/// This holds what is needed to draw each cell's path cost to or from the nearest source.
struct FieldScene {
  std::string title;
  /// This is the map as it was read, before the unit's radius and clearance are applied.
  const Grid* grid;
  Rules rules;
  const Field* field;
  Flow flow;
  std::span<const Point> sources;
};

/// Returns a search's path in the form of `DrawnSearch::path`.
[[nodiscard]] std::vector<PlanePoint> drawn_path(Search& search, Rules rules);

/// Returns the map with the walls and costs that radius and clearance add, or nothing if unset.
[[nodiscard]] std::optional<Grid> map_with_margins(const Grid& grid, Rules rules);

/// Returns a caption such as "astar: cost 12.5, 40 expanded".
[[nodiscard]] std::string caption_of(const DrawnSearch& search);

}  // namespace gridpath
