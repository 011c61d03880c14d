#pragma once

#include <optional>
#include <span>
#include <string>

#include "gridpath/bench/timed_query.hpp"
#include "gridpath/formats/read_options.hpp"
#include "gridpath/report/json.hpp"

namespace gridpath::cli {

/// All that `solve` reports about one query and one algorithm.
struct SolveResult {
  std::string map;
  std::optional<Cells> cells;
  Rules rules;
  std::string algorithm;
  std::string_view resolved;
  /// Nothing if the answer was clear without preparing.
  std::optional<Nanoseconds> prepare_ns;
  bool cached = false;
  QuerySettings settings;
  Query query;
  TimedAnswer answer;
  /// What the checker found.
  Fault fault;
  /// Why the goal was not reached.
  std::optional<std::string> reason;
};

/// One result as it is, and several in a `results` list.
[[nodiscard]] Json to_json(std::span<const SolveResult> results);

[[nodiscard]] std::string to_text(std::span<const SolveResult> results);

/// Why an end is blocked, and the other way of reading the map's numbers if there is one.
[[nodiscard]] std::optional<std::string> explain_blocked_end(const SolveResult& result);

}  // namespace gridpath::cli
