#include "draw/replay_page.hpp"

#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

#include "draw/viewer_page.hpp"
#include "report/json.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

Json goal_json(Point cell, int tick, int every) {
  return {{"tick", tick}, {"every", every}, {"cell", point_json(cell)}};
}

/// The viewer shows these words for each `UnitStatus`, in the order of that enumeration.
constexpr auto status_words =
    std::to_array<std::string_view>({"idle", "arrived", "caught", "under way", "seeking a route",
                                     "waiting", "cut off", "jammed", "deadlocked"});
static_assert(status_words.size() == static_cast<std::size_t>(UnitStatus::deadlocked) + 1);

Json unit_json(const UnitSpec& unit, const UnitRun& run) {
  Json plans = Json::array();
  for (const PlanAtTick& plan : run.plans) {
    plans.push_back({{"tick", plan.tick}, {"cells", points_json(plan.cells)}});
  }
  Json states = Json::array();
  for (const auto& [tick, status] : run.statuses) {
    states.push_back({{"tick", tick}, {"words", status_words[static_cast<std::size_t>(status)]}});
  }
  return {{"name", unit.name},
          {"size", unit.size},
          {"status", name_of(run.outcome)},
          {"reason", or_null(run.reason)},
          {"path", points_json(run.path)},
          {"goals", unit.goal ? Json::array({goal_json(*unit.goal, 0, 0)}) : Json::array()},
          {"states", std::move(states)},
          {"plans", std::move(plans)}};
}

}  // namespace

std::string replay_page(const std::string& title, const World& world, const WorldRun& run,
                        const std::string& planner, const PageCommand& solve_command) {
  Json replay{{"planner", planner},
              {"ticks", run.ticks},
              {"reach", planner == "reserve" ? 4 : 1},
              {"units", Json::array()},
              {"doors", Json::array()}};
  for (std::size_t unit = 0; unit < run.units.size(); ++unit) {
    replay["units"].push_back(unit_json(world.units[unit], run.units[unit]));
    for (const auto& [tick, goal] : run.units[unit].goals) {
      replay["units"][unit]["goals"].push_back(goal_json(goal, tick, 0));
    }
  }
  for (const Event& event : world.events) {
    if (const std::optional<NewGoal>& given = event.new_goal) {
      replay["units"][given->unit]["goals"].push_back(
          goal_json(given->goal, event.tick, event.every));
    }
  }
  for (const DoorChange& change : run.door_changes) {
    replay["doors"].push_back(
        {{"tick", change.tick}, {"cell", point_json(change.cell)}, {"closed", change.is_closed}});
  }
  return viewer_page(title, world.map_as_read(), world.rules,
                     {{"command", command_json(solve_command)},
                      {"ground", world.without_margins ? map_json(world.grid) : Json()},
                      {"ends", Json::array()},
                      {"replay", std::move(replay)}});
}

}  // namespace gridpath
