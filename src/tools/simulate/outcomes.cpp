#include "simulate/outcomes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "files/text.hpp"

namespace gridpath {
namespace {

std::string why_planning_ended(const Ending& ending, UnitStatus status) {
  const bool is_in_knot = status == UnitStatus::jammed || status == UnitStatus::underway;
  if (status == UnitStatus::deadlocked || (is_in_knot && ending.planned == Status::no_path)) {
    const bool may_change = std::ranges::any_of(ending.world->events,
                                                [](const Event& event) { return event.every > 0; });
    return may_change ? "; it is proved that not all units can arrive while no door moves"
                      : "; it is proved that not all units can arrive";
  }
  if (ending.ran_out_of_time) {
    return "; the time limit was reached";
  }
  if (!is_in_knot || !ending.has_stalled) {
    return "";
  }
  return ending.planned ? "; the effort is spent, and --time-limit can give more"
                        : "; the effort is spent";
}

std::string obstacle_of(const Ending& ending, Prospects& prospects, std::size_t unit) {
  if (const std::optional<Point> goal = ending.goals[unit]) {
    return prospects.obstacle(*ending.map, ending.units, unit, *goal);
  }
  const UnitStatus status = ending.units[unit].status;
  const std::vector<UnitSpec>& specs = ending.world->units;
  return fmt::format("{} beside {}",
                     status == UnitStatus::no_way || status == UnitStatus::waiting
                         ? "it has no way to a free cell"
                         : "it did not get",
                     quote(specs[specs[unit].quarry.value_or(unit)].name));
}

Fate settled_fate(UnitStatus status) {
  if (status == UnitStatus::idle) {
    return Fate::idle;
  }
  return status == UnitStatus::arrived ? Fate::arrived : Fate::caught;
}

}  // namespace

void conclude(const Ending& ending, Prospects& prospects, WorldRun& run) {
  for (std::size_t number = 0; number < run.units.size(); ++number) {
    const UnitState& state = ending.units[number];
    UnitRun& unit = run.units[number];
    if (has_settled(state.status)) {
      unit.fate = settled_fate(state.status);
    } else if (run.is_interrupted) {
      unit.fate = Fate::interrupted;
    } else {
      const bool is_hopeless =
          prospects.is_hopeless(ending.world->units[number].size, state.at, ending.goals[number]);
      unit.fate = ending.has_stalled || is_hopeless ? Fate::stuck : Fate::timed_out;
      unit.reason = obstacle_of(ending, prospects, number) +
                    (is_hopeless ? "" : why_planning_ended(ending, state.status));
    }
    unit.path.resize(run.ticks + 1);
    unit.replans = std::max<std::size_t>(state.routes, 1) - 1;
  }
}

}  // namespace gridpath
