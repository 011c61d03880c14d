#include "cli/options/crowd_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <string_view>

#include "cli/options/search_options.hpp"
#include "cli/options/values.hpp"
#include "files/file_error.hpp"
#include "files/text.hpp"
#include "formats/queries/mapf_files.hpp"
#include "simulate/tasks.hpp"

namespace gridpath::cli {
namespace {

std::string as_key(std::string name) {
  std::ranges::replace(name, '-', '_');
  return name;
}

}  // namespace

AgentScenario::AgentScenario(const std::filesystem::path& path,
                             const std::filesystem::path& maps_folder, MapOptions& options,
                             std::optional<std::uint64_t> lifelong_seed)
    : path_(path), lifelong_seed_(lifelong_seed) {
  read_rows(maps_folder, options.read);
  options.take_rules_of_maps();
}

void AgentScenario::read_rows(const std::filesystem::path& maps_folder, const ReadOptions& read) {
  const std::filesystem::path& path = path_;
  if (is_league_instance(path)) {
    LeagueInstance league = read_league_instance(path, read, lifelong_seed_.has_value());
    take_map(std::move(league.found));
    rows_ = std::move(league.rows);
    league_tasks_ = std::move(league.tasks);
    return;
  }
  const std::vector<MapQueries> maps = read_scenario(path, read.legend);
  if (maps.empty()) {
    return;
  }
  if (maps.front().script) {
    throw FileError({path.string()}, "this is a dynamic scenario, which bench runs");
  }
  for (const MapQueries& other : std::span(maps).subspan(1)) {
    register_unread_map(path, other, maps_folder);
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
  if (league_tasks_ && !lifelong_seed_) {
    gather_on_shared_goals(world);
  }
  locating_errors(place, [&] {
    apply_wall_margins(world);
    require_playable(world);
  });
  if (lifelong_seed_) {
    world.tasks = league_tasks_ ? *league_tasks_ : random_tasks(world, *lifelong_seed_);
  }
  return world;
}

Option LifelongOptions::flag() {
  return flag_option("--lifelong", is_lifelong, "Give an agent its next task when it has done one");
}

Option LifelongOptions::ticks_option() {
  return number_option("--ticks", ticks,
                       "Stop a run after N ticks (default 10000, or 1000 with --lifelong)", 0,
                       10'000'000);
}

void LifelongOptions::require_no_limit(std::optional<double> seconds) const {
  if (is_lifelong && seconds) {
    throw Error("a lifelong run lasts for its --ticks, so it takes no --time-limit");
  }
}

std::vector<Option> TimeOptions::options() {
  return {number_option("--time-limit", seconds,
                        "Plan for at most N seconds, improving while time is left", 0.001, 1e6),
          number_option("--threads", threads, "For that (default: all cores)", 1, 1024)};
}

void TimeOptions::apply_to(PlannerSettings& planner, Nanoseconds began) const {
  constexpr double for_planning = 0.97;  // The remaining time plays and checks the plan.
  planner.threads = threads;
  planner.spell = spell_as_flag;
  planner.deadline =
      seconds ? std::optional(began + static_cast<Nanoseconds>(*seconds * for_planning * 1e9))
              : std::nullopt;
}

std::vector<Option> WorldFileOptions::share(std::vector<Option> options) {
  for (Option& option : options) {
    const std::string key = as_key(option.names.substr(std::string_view("--").size()));
    options_[key] = option;
    option.set = [this, key](const std::string& value) {
      given_.insert(key);
      options_.at(key).set(value);
    };
  }
  return options;
}

void WorldFileOptions::apply(const WorldOption& from_file) const {
  const std::string key = as_key(from_file.key);
  if (!options_.contains(key)) {
    throw FileError(from_file.place,
                    fmt::format("unknown key {}; the known ones are schema, map, units, events, {}",
                                quote(from_file.key), fmt::join(std::views::keys(options_), ", ")));
  }
  try {
    if (from_file.value.empty()) {
      throw Error("expected a text or a number, as on the command line");
    }
    if (const Option& option = options_.at(key); !given_.contains(key)) {
      // A world names its other files from its own folder, as it does its map.
      const std::filesystem::path folder =
          std::filesystem::path(from_file.place.file).parent_path();
      option.set(option.value == "FILE" ? (folder / from_file.value).string() : from_file.value);
    }
  } catch (const Error& error) {
    throw FileError(from_file.place, fmt::format("{}: {}", from_file.key, error.what()));
  }
}

}  // namespace gridpath::cli
