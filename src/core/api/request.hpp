#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "api/prepared_map.hpp"

// What a caller asks of a search, checked against the map.

namespace gridpath {

/// Throws an `Error` unless the algorithm can do all that is asked.
void require_features(const AlgorithmChoice& choice, std::size_t goals,
                      const QueryOptions& options);

/// Throws an `Error` unless there is a goal, and every cell lies on the map.
void require_sound(Extent map, Point start, std::span<const Point> goals,
                   const QueryOptions& options);

/// What other units mean for one query.
struct Barriers {
  std::vector<Point> cells;
  /// Why the unit may not stand on the goal, if so.
  std::string objection;
};

[[nodiscard]] Barriers barriers_for(const PreparedMap& map, const QueryOptions& options,
                                    std::optional<Query> query);

/// Whether the unit can stand at a place. It needs no index.
[[nodiscard]] bool has_room(const PreparedMap& map, Point corner);

/// Such as "3,4 is a wall".
[[nodiscard]] std::string describe_lack_of_room(const PreparedMap& map, Point corner);

}  // namespace gridpath
