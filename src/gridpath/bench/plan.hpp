#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "gridpath/bench/settings.hpp"
#include "gridpath/formats/scenario.hpp"

namespace gridpath {

struct PlannedScenario {
  std::filesystem::path path;
  /// One for each group of `selected_queries`.
  std::vector<std::filesystem::path> maps;
  /// Kept only for input that cannot be read a second time, such as a pipe.
  std::vector<MapQueries> kept_queries;
};

/// What a run will do. It holds no maps or queries, so a run's memory does not grow with them.
struct Plan {
  std::vector<PlannedScenario> scenarios;
  /// The timed queries in all: rows times algorithms times passes.
  std::size_t total_work = 0;
  /// Every file that was read, even if none of its rows was selected.
  std::set<std::filesystem::path> inputs;
  std::vector<std::string> notes;
  std::vector<std::string> warnings;
};

/// Reads every scenario and map once, so that bad input is found before anything is timed or
/// written. Throws an `Error` too if there are no queries, or an algorithm can run on no map.
[[nodiscard]] Plan make_plan(const BenchSettings& settings);

/// The rows that `every` and `buckets` select, by map. Maps with none are left out.
[[nodiscard]] std::vector<MapQueries> selected_queries(const PlannedScenario& scenario,
                                                       const BenchSettings& settings);

}  // namespace gridpath
