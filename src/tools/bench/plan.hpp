#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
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

using SelectedQueries = std::shared_ptr<const std::vector<MapQueries>>;

struct PlannedScenario {
  std::filesystem::path path;
  /// These are the scenario's maps, in the same order as the result of `selected_queries`.
  std::vector<PlannedMap> maps;
  /// This holds the selected queries unless the input is to be read again, as a pipe cannot be.
  SelectedQueries kept_queries;
  /// This counts all the queries in the scenario file, whether or not they are selected to run.
  std::size_t listed_rows = 0;
};

/// A plan lists the scenarios and maps that a benchmark will run, without holding their contents.
struct Plan {
  std::vector<PlannedScenario> scenarios;
  /// This is the number of searches to time: queries times algorithms times repetitions.
  std::size_t total_work = 0;
  /// This hash identifies the selected queries and their maps, and is the same in every shard.
  std::uint64_t hash = 0;
  std::vector<std::string> notes;
  std::vector<std::string> warnings;
  /// This message is set if two scenarios share folder and file names, so their results would mix.
  std::optional<std::string> namesakes;
};

/// Reads every scenario and map once, so that bad input is found before anything is timed or
/// written. Throws an `Error` too if there are no queries, or an algorithm can run on no map.
Plan make_plan(const BenchSettings& settings);

/// Returns the queries that --every and --buckets select, by map. Maps with none are left out.
SelectedQueries selected_queries(const PlannedScenario& scenario, const BenchSettings& settings);

/// Divides the maps, keyed by hash, among `shards` parts of a run, and returns each map's part. The
/// map with most work goes first, each to the least loaded part, so every machine agrees.
std::map<std::uint64_t, std::size_t> assign_shards(
    const std::map<std::uint64_t, double>& work_by_map, std::size_t shards);

/// Returns the files among `inputs` and the scenarios in its folders. Each is listed once, even if
/// it is named twice or reached through a link.
std::vector<std::filesystem::path> list_scenarios(const std::vector<std::filesystem::path>& inputs);

/// Returns the name that records give a scenario: its file name, or "stdin".
std::string scenario_name(const std::filesystem::path& scenario);

/// Returns the names under which results for this scenario, map and algorithm are recorded. They
/// are spelled as in a result file, so that a resumed run recognises its records.
BenchCase bench_case_of(const std::filesystem::path& scenario, const std::filesystem::path& map,
                        std::string_view algorithm);

}  // namespace gridpath
