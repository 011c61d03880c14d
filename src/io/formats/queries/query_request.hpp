#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gridpath/basics.hpp"
#include "gridpath/frame.hpp"

namespace gridpath {

enum class QueryKind : std::uint8_t { path, field, matrix, sight, edit };

constexpr auto names_of(QueryKind) {
  return std::to_array<std::string_view>({"path", "field", "matrix", "sight", "edit"});
}

/// An edit gives one cost to the cells of `rect`, or if there is none to `cells`.
struct MapEdit {
  std::optional<CellRect> rect;
  std::vector<Point> cells;
  double cost = wall;
};

/// Holds one line of a list of queries. It asks for a path, a field, a matrix or line of sight, or
/// for an edit of the map.
struct QueryRequest {
  QueryKind ask = QueryKind::path;
  std::vector<Point> from;
  std::vector<Point> to;
  /// The path must pass these cells, in order.
  std::optional<std::vector<Point>> via;
  /// The path may end this many columns and rows from a goal.
  std::optional<int> within;
  /// A field query stops spreading at `max_cost`, and outputs the tables that `write` lists.
  double max_cost = wall;
  std::string write = "costs";
  MapEdit edit;
};

/// Reads `sx sy gx gy`, or a JSON object. Throws an `Error` if a needed member is missing.
/// With a frame, the line's coordinates and lengths are in world units. The caller converts
/// `max_cost`.
[[nodiscard]] QueryRequest parse_query_request(std::string_view line,
                                               const std::optional<Frame>& frame = {});

}  // namespace gridpath
