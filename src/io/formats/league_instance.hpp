#pragma once

#include <filesystem>
#include <vector>

#include "formats/map_lookup.hpp"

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

}  // namespace gridpath
