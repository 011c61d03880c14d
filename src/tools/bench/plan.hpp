#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bench/records.hpp"
#include "bench/settings.hpp"
#include "formats/queries/scenario.hpp"

namespace gridpath {

struct PlannedMap {
  std::filesystem::path path;
  std::uint64_t hash = 0;
  std::size_t rows = 0;
  /// This holds, for each algorithm, why it cannot run on this map, or nothing if it can.
  std::vector<std::optional<std::string>> refusals;
  bool in_shard = true;
};

struct PlannedScenario {
  std::filesystem::path path;
  /// There is one map for each group that `selected_queries` returns.
  std::vector<PlannedMap> maps;
  /// The queries are kept only for input that cannot be read a second time, such as a pipe.
  std::vector<MapQueries> kept_queries;
  /// This counts all the rows of the file, whether they are selected or not.
  std::size_t listed_rows = 0;
};

/// A plan lists what a run will do. It holds no maps or queries, so its memory stays small.
struct Plan {
  std::vector<PlannedScenario> scenarios;
  /// The total work is the number of timed queries: rows times algorithms times passes.
  std::size_t total_work = 0;
  /// The hash identifies the selected queries and their maps, over all shards.
  std::uint64_t hash = 0;
  std::vector<std::string> notes;
  std::vector<std::string> warnings;
  /// This message is set if two scenarios give records that cannot be told apart.
  std::optional<std::string> namesakes;
};

/// Reads every scenario and map once, so that bad input is found before anything is timed or
/// written. Throws an `Error` too if there are no queries, or an algorithm can run on no map.
Plan make_plan(const BenchSettings& settings);

/// Returns the rows that `every` and `buckets` select, by map. Maps with none are left out.
std::vector<MapQueries> selected_queries(const PlannedScenario& scenario,
                                         const BenchSettings& settings);

/// Returns a shard number for each map's hash. Maps go in order of falling work, each to the shard
/// with the least work so far, so every machine divides them alike.
std::map<std::uint64_t, std::size_t> assign_shards(
    const std::map<std::uint64_t, double>& work_by_map, std::size_t shards);

/// Returns the files among `inputs` and the scenarios in its folders. Each is listed once, even if
/// it is named twice or reached through a link.
std::vector<std::filesystem::path> list_scenarios(const std::vector<std::filesystem::path>& inputs);

/// Returns the name that records give a scenario: its file name, or "stdin".
std::string scenario_name(const std::filesystem::path& scenario);

/// Returns the names as a result file spells them, so that a resumed run recognises its records.
BenchCase bench_case_of(const std::filesystem::path& scenario, const std::filesystem::path& map,
                        std::string_view algorithm);

}  // namespace gridpath
