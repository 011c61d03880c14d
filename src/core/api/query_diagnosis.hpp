#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "api/prepared_map.hpp"
#include "grid/path.hpp"

// These functions check a query before its search, and explain a failure after it.

namespace gridpath {

void require_features(const AlgorithmChoice& choice, std::size_t goals,
                      const QueryOptions& options);

/// Throws an `Error` unless there is a goal, and every cell lies on the map.
void require_valid_query(Extent map, Point start, std::span<const Point> goals,
                         const QueryOptions& options);

/// Holds the cells that one query must treat as walls because other units occupy or reserve them.
struct OccupiedCells {
  std::vector<Point> cells;
  /// Describes such a cell at the goal, as in "3,4 is occupied". It is empty if there is none.
  std::string goal_blockage;
};

/// Returns the cells of `options.occupancy` that block the searching unit, which stands at the
/// start of `query`, if given. Throws an `Error` if one of them is outside the map.
[[nodiscard]] OccupiedCells occupied_cells_for(const PreparedMap& map, const QueryOptions& options,
                                               std::optional<Query> query);

/// True if the unit can stand with its top left cell on `corner`. No index is needed.
[[nodiscard]] bool has_room(const PreparedMap& map, Point corner);

/// Returns why the unit cannot stand on `corner`, such as "3,4 is a wall".
[[nodiscard]] std::string describe_lack_of_room(const PreparedMap& map, Point corner);

/// True if a path leads from `start` through the itinerary's waypoints to a goal. Reads every cell.
[[nodiscard]] bool path_exists(const Grid& grid, Rules rules, Point start,
                               const Itinerary& itinerary);

/// Returns why a search fell short of its goal: the regions in which the ends lie, and the rules
/// under which a path would exist.
std::string why_no_path(const Grid& grid, Rules rules, Point start, const Itinerary& itinerary,
                        Spelling spell);

}  // namespace gridpath
