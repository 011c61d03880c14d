#include "cli/options/agents.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/options/search_options.hpp"
#include "cli/options/values.hpp"
#include "files/file_error.hpp"
#include "formats/league_instance.hpp"

namespace gridpath::cli {

AgentScenario::AgentScenario(const std::filesystem::path& path,
                             const std::filesystem::path& maps_folder, const ReadOptions& read)
    : path_(path) {
  if (is_league_instance(path)) {
    LeagueInstance league = read_league_instance(path, read);
    take_map(std::move(league.found));
    rows_ = std::move(league.rows);
    shared_goals_gather_ = true;
    return;
  }
  const std::vector<MapQueries> maps = read_scenario(path);
  if (maps.empty()) {
    return;
  }
  if (maps.front().script) {
    throw FileError({path.string()}, "this is a dynamic scenario, which bench runs");
  }
  for (const MapQueries& other : std::span(maps).subspan(1)) {
    enter_unread_map(path, other, maps_folder);
  }
  take_map(find_map(path, maps.front(), maps_folder, read));
  has_other_maps_ = maps.size() > 1;
  std::ranges::copy_if(maps.front().rows, std::back_inserter(rows_),
                       [this](const ScenarioRow& row) { return row.id == rows_.size(); });
}

void AgentScenario::take_map(FoundMap found) {
  notes_ = std::move(found.map.notes);
  map_ = found.path;
  grid_ = std::move(found.map.grid);
}

World AgentScenario::world_of(std::size_t count, Rules rules) const {
  const Place place{path_.string()};
  if (count > rows_.size()) {
    throw FileError(place, has_other_maps_ ? fmt::format("the first {} do not all name one map",
                                                         counted(count, "row"))
                                           : fmt::format("--agents is {}, but there are only {}",
                                                         count, counted(rows_.size(), "row")));
  }
  World world{grid_, rules};
  for (const ScenarioRow& row : rows().first(count)) {
    world.units.push_back(
        {std::to_string(row.id), row.query.start, rules.unit_size, row.query.goal});
  }
  if (shared_goals_gather_) {
    gather_on_shared_goals(world);
  }
  locating_errors(place, [&] {
    work_in_rules(world);
    require_playable(world);
  });
  return world;
}

std::vector<Option> TimeOptions::options() {
  return {number_option("--time-limit", seconds,
                        "Plan for at most N seconds, improving while time is left", 0.001, 1e6),
          number_option("--threads", threads, "For that (default: all cores)", 1, 1024)};
}

void TimeOptions::apply_to(PlannerSettings& planner, Nanoseconds began) const {
  constexpr double for_planning = 0.97;  // The rest is for playing the plan and checking it.
  planner.threads = threads;
  planner.spell = spell_as_flag;
  planner.deadline =
      seconds ? std::optional(began + static_cast<Nanoseconds>(*seconds * for_planning * 1e9))
              : std::nullopt;
}

}  // namespace gridpath::cli
