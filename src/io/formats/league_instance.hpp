#pragma once

#include <filesystem>
#include <vector>

#include "formats/map_lookup.hpp"

namespace gridpath {

/// An instance of the League of Robot Runners, as a problem with one goal for each agent.
struct LeagueInstance {
  FoundMap found;
  std::vector<ScenarioRow> rows;
};

/// Whether it is a .json with that competition's `mapFile`.
[[nodiscard]] bool is_league_instance(const std::filesystem::path& path);

[[nodiscard]] LeagueInstance read_league_instance(const std::filesystem::path& path,
                                                  ReadOptions options);

}  // namespace gridpath
