#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include "formats/queries/map_lookup.hpp"
#include "gridpath/basics.hpp"

namespace gridpath {

/// Holds an instance of the League of Robot Runners, as a problem with one goal for each agent.
struct LeagueInstance {
  FoundMap found;
  std::vector<ScenarioRow> rows;
};

/// True if `path` is a .json file with the key `mapFile`, as League of Robot Runners files have.
[[nodiscard]] bool is_league_instance(const std::filesystem::path& path);

[[nodiscard]] LeagueInstance read_league_instance(const std::filesystem::path& path,
                                                  ReadOptions options);

/// Reads lines `t:(x,y),(x,y),` and returns each agent's cell at each tick. The lines `key=value`
/// that solvers write above them are skipped.
[[nodiscard]] std::vector<std::vector<Point>> read_mapf_solution(const std::filesystem::path& path,
                                                                 std::size_t agents);

}  // namespace gridpath
