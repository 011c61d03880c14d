#pragma once

#include <optional>
#include <span>
#include <string>

#include "gridpath/bench/timed_query.hpp"
#include "gridpath/formats/read_options.hpp"
#include "gridpath/pathfinder.hpp"
#include "gridpath/report/json.hpp"

namespace gridpath::cli {

/// What `solve` asks of every algorithm, whatever the query.
struct SolveSettings {
  std::string map_name;
  Rules rules;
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

[[nodiscard]] std::string to_text(std::span<const SolveResult> results);

}  // namespace gridpath::cli
