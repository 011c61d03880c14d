#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grid/point.hpp"

namespace gridpath {

/// Holds another program's answer to one row of a scenario.
struct GivenPath {
  std::size_t line = 0;
  /// The points are empty for "no path", and may lie off the map. Immediate repeats are dropped.
  std::vector<Point> points;
  std::optional<double> cost;
  std::optional<std::int64_t> time_ns;
  std::optional<std::int64_t> expanded;
  std::optional<std::int64_t> generated;
  // The preparation time and the index size describe the row's map, not this one query.
  std::optional<std::int64_t> prepare_ns;
  std::optional<std::int64_t> index_bytes;
};

struct GivenPaths {
  /// This is the file's name as messages show it.
  std::string file;
  /// This is the algorithm that the answers name, or empty if they name none.
  std::string algorithm;
  std::map<std::size_t, GivenPath> by_id;
};

struct PointSpelling {
  /// True if coordinates may be multiples of 0.5, as in any-angle paths. They are returned doubled.
  bool in_plane = false;
  /// True if a pair of coordinates is written `[y,x]`.
  bool swap_xy = false;
};

/// Reads JSON objects `{"id":0,"path":[[x,y],...]}`, one after another or in an array, for a
/// scenario of `rows` rows. If none has an id, they are in the rows' order. An id that comes twice
/// or names no row is an `Error`.
[[nodiscard]] GivenPaths read_given_paths(const std::filesystem::path& path, std::size_t rows,
                                          PointSpelling spelling);

}  // namespace gridpath
