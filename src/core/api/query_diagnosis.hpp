#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "api/prepared_map.hpp"
#include "grid/path.hpp"

// These functions check a query before its search, and explain a failure after it.

namespace gridpath {

/// Throws an `Error` unless the algorithm has every feature that the query needs.
void require_features(const AlgorithmChoice& choice, std::size_t goals,
                      const QueryOptions& options);

/// Throws an `Error` unless there is a goal, and every cell lies on the map.
void require_valid_query(Extent map, Point start, std::span<const Point> goals,
                         const QueryOptions& options);

/// This holds the cells that other units close to one query.
struct OccupiedCells {
  std::vector<Point> cells;
  /// This says which unit's cell keeps the unit off its goal. It is empty if none does.
  std::string goal_blockage;
};

/// Reads `options.occupancy`. Throws an `Error` if one of its cells is outside the map.
[[nodiscard]] OccupiedCells occupied_cells_for(const PreparedMap& map, const QueryOptions& options,
                                               std::optional<Query> query);

/// True if the unit can stand with its top left cell on `corner`. No index is needed.
[[nodiscard]] bool has_room(const PreparedMap& map, Point corner);

/// Returns why the unit cannot stand on `corner`, such as "3,4 is a wall".
[[nodiscard]] std::string describe_lack_of_room(const PreparedMap& map, Point corner);

/// True if some path from `start` follows the course. The time is proportional to the map's size.
[[nodiscard]] bool path_exists(const Grid& grid, Rules rules, Point start,
                               const Itinerary& itinerary);

/// Returns why a search fell short of its goal: the regions in which the ends lie, and the rules
/// under which a path would exist.
std::string why_no_path(const Grid& grid, Rules rules, Point start, const Itinerary& itinerary,
                        Spelling spell);

}  // namespace gridpath
