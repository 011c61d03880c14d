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
    const auto is_cut_off = [&] {
      return solo.is_cut_off(last.world->units[number].size, state.at, last.goals[number]);
    };
    if (run.is_lifelong && state.status != UnitStatus::no_way && !is_cut_off()) {
      unit.outcome = UnitOutcome::underway;
    } else if (has_settled(state.status)) {
      unit.outcome = settled_outcome(state.status);
    } else if (run.is_interrupted) {
      unit.outcome = UnitOutcome::interrupted;
    } else {
      const bool has_no_way = is_cut_off();
      unit.outcome = last.has_stalled || has_no_way ? UnitOutcome::stuck : UnitOutcome::timed_out;
      unit.reason = obstacle_of(last, solo, number) +
                    (has_no_way ? "" : why_planning_ended(last, state.status));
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
    const bool is_paced = world.pace == Pace::terrain;
    end = is_failure(unit.outcome) || run.is_lifelong ? unit.path.size() : end;
    for (std::size_t tick = 1; tick < end; ++tick) {
      const bool waits = unit.path[tick] == unit.path[tick - 1];
      unit.waits += waits ? 1 : 0;
      unit.cost +=
          waits || is_paced ? 1 : solo.step_cost(size, unit.path[tick - 1], unit.path[tick]);
    }
    run.sum_of_costs += unit.cost;
    const Query ends{unit.path.front(), unit.path.back()};
    const int pauses = world.units[number].period - 1;
    const double least = solo.least_cost(size, ends);
    run.lower_bound += is_paced || pauses == 0 ? least * (pauses + 1)
                                               : least + (pauses * solo.fewest_steps(size, ends));
  }
}

JudgedSolution judge_solution(const World& world, std::vector<std::vector<Point>> paths) {
  JudgedSolution judged{.run = {.ticks = static_cast<int>(paths.front().size()) - 1}};
  for (std::vector<Point>& path : paths) {
    judged.run.units.push_back(
        {.outcome = world.tasks ? UnitOutcome::underway : UnitOutcome::arrived,
         .path = std::move(path)});
  }
  if (world.tasks) {
    judged.run.is_lifelong = true;
    const std::vector<std::size_t> done = count_tasks(*world.tasks, judged.run);
    for (std::size_t unit = 0; unit < done.size(); ++unit) {
      judged.run.units[unit].tasks_done = done[unit];
    }
  }
  judged.fault = check_run(world, judged.run);
  if (!judged.fault) {
    SoloSearch solo(world);
    add_up_costs(world, solo, judged.run);
  }
  return judged;
}

}  // namespace gridpath
