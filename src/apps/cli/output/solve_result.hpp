#pragma once

#include <optional>
#include <span>
#include <string>

#include "bench/timed_query.hpp"
#include "cli/output/coordinates.hpp"
#include "formats/common/read_options.hpp"
#include "gridpath/pathfinder.hpp"
#include "report/json.hpp"

namespace gridpath::cli {

/// This holds the settings of `solve` that are the same for every algorithm and query.
struct SolveSettings {
  std::string map_name;
  Rules rules;
  Coordinates coordinates;
  PrepareOptions preparing;
  QueryOptions asking;
  QuerySettings query;
  std::optional<std::uint64_t> slice;
  /// True if a reference search checks that each path is as short as its algorithm guarantees.
  bool checks_promise = false;
  std::optional<double> fail_above;
};

struct SolveResult {
  const SolveSettings* settings;
  std::optional<Cells> cells;
  Extent extent;
  std::string algorithm;
  std::string_view resolved;
  bool is_in_plane = false;
  /// This describes the preparation of the algorithm's index, and is empty if there was none.
  std::optional<Preparation> preparation;
  /// The query's goal is the one that was reached, or the first goal if none was.
  Query query;
  Itinerary itinerary;
  TimedAnswer answer;
  std::uint64_t slices = 0;
  std::string directions;
  /// These are the places in the path from which a link leads to the next.
  std::vector<std::size_t> links;
  std::size_t blocked_cells = 0;
  /// This is the error that the checker found in the answer, if any.
  Fault fault;
  /// This says why the goal was not reached. It is empty if the goal was reached.
  std::string reason;
};

/// Returns a single result as an object, or several as an object with a `results` list.
[[nodiscard]] Json to_json(std::span<const SolveResult> results);

enum class SolveFormat : std::uint8_t { text, json, geojson, csv };

constexpr auto names_of(SolveFormat) {
  return std::to_array<std::string_view>({"text", "json", "geojson", "csv"});
}

/// Returns the results in `format`. CSV holds the poses of the first path only.
[[nodiscard]] std::string format_results(std::span<const SolveResult> results, SolveFormat format);

}  // namespace gridpath::cli
