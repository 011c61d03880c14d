#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bench/settings.hpp"
#include "formats/scenario.hpp"

namespace gridpath {

struct PlannedMap {
  std::filesystem::path path;
  std::uint64_t hash = 0;
  std::size_t rows = 0;
  /// For each choice, why it cannot run here.
  std::vector<std::optional<std::string>> refusals;
  bool in_shard = true;
};

struct PlannedScenario {
  std::filesystem::path path;
  /// One for each group of `selected_queries`.
  std::vector<PlannedMap> maps;
  /// Kept only for input that cannot be read a second time, such as a pipe.
  std::vector<MapQueries> kept_queries;
  /// Selected or not.
  std::size_t listed_rows = 0;
};

/// What a run will do. It holds no maps or queries, so a run's memory does not grow with them.
struct Plan {
  std::vector<PlannedScenario> scenarios;
  /// The timed queries in all: rows times algorithms times passes.
  std::size_t total_work = 0;
  /// Identifies the selected queries and their maps, over all shards.
  std::uint64_t hash = 0;
  std::vector<std::string> notes;
  std::vector<std::string> warnings;
  /// Says so if two scenarios give records that cannot be told apart.
  std::optional<std::string> namesakes;
};

/// Reads every scenario and map once, so that bad input is found before anything is timed or
/// written. Throws an `Error` too if there are no queries, or an algorithm can run on no map.
Plan make_plan(const BenchSettings& settings);

/// The rows that `every` and `buckets` select, by map. Maps with none are left out.
std::vector<MapQueries> selected_queries(const PlannedScenario& scenario,
                                         const BenchSettings& settings);

}  // namespace gridpath
