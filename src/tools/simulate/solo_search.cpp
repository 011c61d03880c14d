#include "simulate/solo_search.hpp"

#include <fmt/format.h>

#include "algorithms/choice.hpp"
#include "check/step_rules.hpp"
#include "files/text.hpp"
#include "grid/area.hpp"
#include "grid/move_graph.hpp"
#include "grid/outcome.hpp"
#include "grid/path.hpp"
#include "multiagent/crowd/state/fixed_point_costs.hpp"

namespace gridpath {

SoloSearch::SoloSearch(const World& world) : world_(&world), open_(world.with_doors_open()) {}

bool SoloSearch::is_cut_off(int size, Point at, std::optional<Point> goal) {
  solver_for(size).start({at, goal.value_or(at)});
  // With a budget of 0, the solver only checks whether both ends are in one connected region.
  const Status status = solver_for(size).advance(0);
  return status != Status::searching && status != Status::found;
}

double SoloSearch::fewest_steps(int size, Query query) {
  if (!step_counters_.contains(size)) {
    step_counters_.emplace(size,
                           AlgorithmChoice("bfs", world_->rules_for(size)).prepare(open_).index);
  }
  Solver& solver = *step_counters_.at(size).solver;
  solver.solve(query);
  return static_cast<double>(solver.path().size() - 1);
}

double SoloSearch::least_cost(int size, Query query) {
  solver_for(size).solve(query);
  return solver_for(size).cost();
}

double SoloSearch::step_cost(int size, Point from, Point to) {
  return multiagent::route_step_cost(solver_for(size).graph(), from, to);
}

std::string SoloSearch::obstacle(const Grid& present, std::span<const UnitState> units,
                                 std::size_t unit, Point goal) {
  const int size = world_->units[unit].size;
  Solver& solver = solver_for(size);
  const Status status = solver.solve({units[unit].at, goal});
  if (status == Status::goal_blocked) {
    return fmt::format("its goal {} {}", to_string(goal),
                       size == 1 ? "is a wall" : "has no room for it");
  }
  if (status != Status::found) {
    return fmt::format("{} no way to its goal {}",
                       world_->rules.links != nullptr || has_slope_limit(world_->rules)
                           ? "the legal steps leave"
                           : "walls leave",
                       to_string(goal));
  }
  if (const std::optional<std::string> name = unit_on(units, unit, goal)) {
    return fmt::format("{} stands on its goal {}", *name, to_string(goal));
  }
  const StepRules now(present, world_->rules_for(size));
  const PathView path = solver.path();
  for (std::size_t place = 1; place < path.size(); ++place) {
    if (!now.allows(path[place - 1], path[place])) {
      return fmt::format("its way is closed at {}", to_string(path[place]));
    }
    if (const std::optional<std::string> name = unit_on(units, unit, path[place])) {
      return fmt::format("{} is in its way at {}", *name, to_string(path[place]));
    }
  }
  return fmt::format("it was still {} from its goal", counted(path.size() - 1, "step"));
}

Solver& SoloSearch::solver_for(int size) {
  if (!by_size_.contains(size)) {
    by_size_.emplace(size, AlgorithmChoice("auto", world_->rules_for(size)).prepare(open_).index);
  }
  return *by_size_.at(size).solver;
}

std::optional<std::string> SoloSearch::unit_on(std::span<const UnitState> units, std::size_t unit,
                                               Point at) const {
  for (std::size_t other = 0; other < units.size(); ++other) {
    const bool gather_together = world_->units[unit].gathers && world_->units[other].gathers;
    if (other != unit && !gather_together &&
        square_at(units[other].at, world_->units[other].size)
            .overlaps(square_at(at, world_->units[unit].size))) {
      return quote(world_->units[other].name);
    }
  }
  return std::nullopt;
}

}  // namespace gridpath
