#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grid/point.hpp"

namespace gridpath {

/// Another program's answer to one row of a scenario.
struct GivenPath {
  std::size_t line = 0;
  /// Empty for "no path". They may lie off the map. A point that repeats the last is dropped.
  std::vector<Point> points;
  std::optional<double> cost;
  std::optional<std::int64_t> time_ns;
  std::optional<std::int64_t> expanded;
  std::optional<std::int64_t> generated;
  // These two are about the row's map.
  std::optional<std::int64_t> prepare_ns;
  std::optional<std::int64_t> index_bytes;
};

struct GivenPaths {
  /// As messages name it.
  std::string file;
  /// Empty unless the answers name one.
  std::string algorithm;
  std::map<std::size_t, GivenPath> by_id;
};

struct PointSpelling {
  /// The points may lie on half cells, and are returned as spots.
  bool in_plane = false;
  /// A pair is `[y,x]`.
  bool swap_xy = false;
};

/// Reads JSON objects `{"id":0,"path":[[x,y],...]}`, one after another or in an array, for a
/// scenario of so many rows. If none has an id, they are in the rows' order. An id that comes twice
/// or names no row is an `Error`.
[[nodiscard]] GivenPaths read_given_paths(const std::filesystem::path& path, std::size_t rows,
                                          PointSpelling spelling);

}  // namespace gridpath
