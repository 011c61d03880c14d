#include "simulate/outcomes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "files/text.hpp"

namespace gridpath {
namespace {

std::string why_planning_ended(const FinalState& last, UnitStatus status) {
  const bool is_held_up = status == UnitStatus::jammed || status == UnitStatus::underway;
  if (status == UnitStatus::deadlocked || (is_held_up && last.planned == Status::no_path)) {
    const bool may_change =
        std::ranges::any_of(last.world->events, [](const Event& event) { return event.every > 0; });
    return may_change ? "; it is proved that not all units can arrive while no door moves"
                      : "; it is proved that not all units can arrive";
  }
  if (last.ran_out_of_time) {
    return "; the time limit was reached";
  }
  if (!is_held_up || !last.has_stalled) {
    return "";
  }
  return last.planned ? "; the effort is spent, and --time-limit can give more"
                      : "; the effort is spent";
}

std::string obstacle_of(const FinalState& last, SoloSearch& solo, std::size_t unit) {
  if (const std::optional<Point> goal = last.goals[unit]) {
    return solo.obstacle(*last.map, last.units, unit, *goal);
  }
  const UnitStatus status = last.units[unit].status;
  const std::vector<UnitSpec>& specs = last.world->units;
  return fmt::format("{} beside {}",
                     status == UnitStatus::no_way || status == UnitStatus::waiting
                         ? "it has no way to a free cell"
                         : "it did not get",
                     quote(specs[specs[unit].quarry.value_or(unit)].name));
}

UnitOutcome settled_outcome(UnitStatus status) {
  if (status == UnitStatus::idle) {
    return UnitOutcome::idle;
  }
  return status == UnitStatus::arrived ? UnitOutcome::arrived : UnitOutcome::caught;
}

}  // namespace

void set_outcomes(const FinalState& last, SoloSearch& solo, WorldRun& run) {
  for (std::size_t number = 0; number < run.units.size(); ++number) {
    const UnitState& state = last.units[number];
    UnitRun& unit = run.units[number];
    if (has_settled(state.status)) {
      unit.outcome = settled_outcome(state.status);
    } else if (run.is_interrupted) {
      unit.outcome = UnitOutcome::interrupted;
    } else {
      const bool is_cut_off =
          solo.is_cut_off(last.world->units[number].size, state.at, last.goals[number]);
      unit.outcome = last.has_stalled || is_cut_off ? UnitOutcome::stuck : UnitOutcome::timed_out;
      unit.reason = obstacle_of(last, solo, number) +
                    (is_cut_off ? "" : why_planning_ended(last, state.status));
    }
    unit.path.resize(run.ticks + 1);
    unit.replans = std::max<std::size_t>(state.routes, 1) - 1;
  }
}

void add_up_costs(const World& world, SoloSearch& solo, WorldRun& run) {
  for (std::size_t number = 0; number < run.units.size(); ++number) {
    UnitRun& unit = run.units[number];
    const int size = world.units[number].size;
    std::size_t end = unit.path.size();
    while (end > 1 && unit.path[end - 1] == unit.path[end - 2]) {
      --end;
    }
    run.makespan = std::max(run.makespan, static_cast<int>(end) - 1);
    // A unit that succeeded pays nothing for waiting after its last move.
    for (std::size_t tick = 1; tick < (is_failure(unit.outcome) ? unit.path.size() : end); ++tick) {
      const bool waits = unit.path[tick] == unit.path[tick - 1];
      unit.waits += waits ? 1 : 0;
      unit.cost += waits ? 1 : solo.step_cost(size, unit.path[tick - 1], unit.path[tick]);
    }
    run.sum_of_costs += unit.cost;
    const Query ends{unit.path.front(), unit.path.back()};
    const int pauses = world.units[number].period - 1;
    run.lower_bound +=
        solo.least_cost(size, ends) + (pauses > 0 ? pauses * solo.fewest_steps(size, ends) : 0);
  }
}

JudgedSolution judge_solution(const World& world, std::vector<std::vector<Point>> paths) {
  JudgedSolution judged{.run = {.ticks = static_cast<int>(paths.front().size()) - 1}};
  for (std::vector<Point>& path : paths) {
    judged.run.units.push_back({.outcome = UnitOutcome::arrived, .path = std::move(path)});
  }
  judged.fault = check_run(world, judged.run);
  if (!judged.fault) {
    SoloSearch solo(world);
    add_up_costs(world, solo, judged.run);
  }
  return judged;
}

}  // namespace gridpath
