#pragma once

#include <optional>
#include <span>
#include <string>

#include "bench/timed_query.hpp"
#include "cli/output/coordinates.hpp"
#include "formats/read_options.hpp"
#include "gridpath/pathfinder.hpp"
#include "report/json.hpp"

namespace gridpath::cli {

/// What `solve` asks of every algorithm, whatever the query.
struct SolveSettings {
  std::string map_name;
  Rules rules;
  Coordinates coordinates;
  PrepareOptions preparing;
  QueryOptions asking;
  QuerySettings query;
  std::optional<std::uint64_t> slice;
  /// Hold each answer to its promise, by the reference search.
  bool checks_promise = false;
  std::optional<double> fail_above;
};

/// All that `solve` reports about one query and one algorithm.
struct SolveResult {
  const SolveSettings* settings;
  std::optional<Cells> cells;
  std::string algorithm;
  std::string_view resolved;
  bool is_in_plane = false;
  /// Nothing if the answer was clear without preparing.
  std::optional<Preparation> preparation;
  /// With the goal that was reached, or else the first.
  Query query;
  Course course;
  TimedAnswer answer;
  std::uint64_t slices = 0;
  std::string directions;
  /// What the checker found.
  Fault fault;
  /// Why the goal was not reached.
  std::string reason;
};

/// One result as it is, and several in a `results` list.
[[nodiscard]] Json to_json(std::span<const SolveResult> results);

enum class SolveFormat : std::uint8_t { text, json, geojson, csv };

constexpr auto names_of(SolveFormat) {
  return std::to_array<std::string_view>({"text", "json", "geojson", "csv"});
}

/// CSV holds the poses of just one path.
[[nodiscard]] std::string format_results(std::span<const SolveResult> results, SolveFormat format);

}  // namespace gridpath::cli
