#include "multiagent/crowd/plan_ahead.hpp"

#include <algorithm>
#include <set>

#include "multiagent/crowd/crowd_setup.hpp"
#include "multiagent/crowd/unit_lns.hpp"
#include "multiagent/mapf/solver.hpp"

namespace gridpath::multiagent {
namespace {

/// A simulation records each unit's cell at each tick. These cap the cells recorded and the ticks.
constexpr std::size_t most_cells_kept = 50'000'000;
constexpr std::size_t most_ticks_simulated = 100'000;

/// This is a plan for a whole crowd. Its vectors are indexed by `UnitId`.
struct JointPlan {
  Status status = Status::gave_up;
  std::vector<std::vector<Point>> paths;
  std::vector<Arrival> arrivals;
  /// This says for each unit whether it has kept to a shortest path, with no wait.
  std::vector<bool> is_direct;
  /// True if units should follow the plan: it is complete, or its simulation was not cancelled.
  bool is_worth_following = false;
  Effort::Clock::duration first_solution{};
};

auto active_units(const CrowdState& crowd) {
  return std::views::filter(crowd.units,
                            [](const Unit& unit) { return unit.exists() && !unit.is_idle(); });
}

/// Returns the cell on which each unit should end. Units that gather get the cells that `ends`, the
/// outcome of a simulation, has for them. Returns nothing unless there are several active units,
/// each of which is of the first kind, covers one cell, can move in every tick and has an open cell
/// of its own, and unless their distance tables fit in memory.
std::optional<std::vector<Arrival>> ends_for_mapf(const CrowdState& crowd,
                                                  std::span<const Arrival> ends) {
  const MapState& map = crowd.map.now();
  std::vector<Arrival> arrivals(crowd.units.size());
  std::set<CellIndex> goals;
  const bool are_plain = std::ranges::all_of(active_units(crowd), [&](const Unit& unit) {
    const bool has_place = unit.order.gathers && !ends.empty() && !ends[unit.id].nearest;
    const Point goal =
        (has_place ? ends[unit.id].place : unit.latest_order().goal).value_or(unit.aim());
    arrivals[unit.id].place = goal;
    return unit.body() == Body{} && unit.traits.period == 1 && map.grid(0).is_free(goal) &&
           !map.is_barred(goal) && !map.is_barred(unit.at) &&
           goals.insert(map.extent().index_of(goal)).second;
  });
  const double bytes =
      static_cast<double>(goals.size()) * static_cast<double>(map.grid(0).free_count());
  return are_plain && goals.size() > 1 && bytes <= most_crowd_bytes ? std::optional(arrivals)
                                                                    : std::nullopt;
}

/// True if the units are so few for the map that they seldom meet. Tables of every cell's distance
/// would then take far longer than the units' own searches.
bool is_sparse(const CrowdState& crowd) {
  constexpr std::size_t cells_for_each_unit = 20'000;
  return crowd.map.extent().cell_count() >
         cells_for_each_unit * static_cast<std::size_t>(std::ranges::distance(active_units(crowd)));
}

bool is_standard(const CrowdState& crowd) {
  auto movers = active_units(crowd);
  const int priority = movers.empty() ? 0 : movers.front().traits.priority;
  return crowd.rules.moves == Moves::four && !crowd.map.now().graph({}).has_costs() &&
         std::ranges::all_of(movers,
                             [&](const Unit& unit) { return unit.traits.priority == priority; });
}

JointPlan standing_still(const CrowdState& crowd) {
  JointPlan plan;
  for (const Unit& unit : crowd.units) {
    plan.paths.push_back({unit.at});
  }
  plan.arrivals.resize(crowd.units.size());
  plan.is_direct.resize(crowd.units.size());
  return plan;
}

/// Plans with the MAPF solver, which uses 4 moves and ignores terrain costs.
JointPlan plan_as_mapf(const CrowdState& crowd, std::vector<Arrival> ends,
                       const CrowdOptions& options, Effort& effort) {
  const MapState& map = crowd.map.now();
  BitMatrix open = map.graph({}).open();
  map.changes().for_each_since(
      0, [&](Point cell) { open.set(cell, open.test(cell) && !map.is_barred(cell)); });
  Instance instance{NodeGraph(open)};
  for (const Unit& unit : active_units(crowd)) {
    instance.starts.push_back(instance.graph.node_at(unit.at));
    instance.goals.push_back(instance.graph.node_at(ends[unit.id].place.value_or(unit.at)));
  }
  const MapfResult outcome = solve_mapf(instance, options.seed, options.workers, effort);
  JointPlan plan = standing_still(crowd);
  plan.arrivals = std::move(ends);
  plan.status = outcome.status;
  plan.is_worth_following = outcome.status == Status::found;
  plan.first_solution = outcome.first_solution;
  auto movers = active_units(crowd);
  auto unit = movers.begin();
  for (const NodePath& path : outcome.paths) {
    std::vector<Point>& cells = plan.paths[(unit++)->id];
    cells.resize(path.size());
    std::ranges::transform(path, cells.begin(),
                           [&](Node node) { return instance.graph.cell_of(node); });
  }
  return plan;
}

Status outcome_of(const CrowdEngine& copy) {
  Status status = Status::found;
  for (const Unit& unit : copy.crowd().units) {
    if (copy.status_of(unit) == UnitStatus::deadlocked) {
      return Status::no_path;
    }
    status = unit.is_resting() || unit.is_shut_out() ? status : Status::gave_up;
  }
  return status;
}

/// True if the simulation should run another tick. After the effort is spent, units still follow
/// the routes that they have, as long as any of them makes progress.
bool goes_on(const CrowdEngine& copy, const TickReport& report, Effort& effort) {
  constexpr Tick patience = 32;
  const CrowdState& crowd = copy.crowd();
  const auto gets_on = [&](const Unit& unit) {
    return crowd.tick - unit.progress.gained_at < patience * unit.period;
  };
  return (report.moved > 0 || report.activity != Activity::none) &&
         (!effort.is_spent() ||
          (!effort.is_stopped() && std::ranges::any_of(crowd.units, gets_on)));
}

/// Returns each unit's route, or no cells if other units have already been in its way.
std::vector<std::vector<Point>> unhindered_routes(const CrowdState& crowd) {
  std::vector<std::vector<Point>> routes(crowd.units.size());
  for (const Unit& unit : crowd.units) {
    if (!unit.progress.was_hindered && !unit.progress.tried_detour_at) {
      routes[unit.id] = unit.route.cells();
    }
  }
  return routes;
}

JointPlan simulate(const CrowdEngine& stepper, const CrowdOptions& options, Effort& effort) {
  const CrowdState& crowd = stepper.crowd();
  CrowdEngine copy(crowd.map.extent(), crowd.rules,
                   {.seed = options.seed, .should_stop = [&] { return effort.is_spent(); }});
  const CrowdSetup setup(crowd);
  setup.add_kinds_to(copy);
  setup.add_units_to(copy);
  std::vector<UnitId> originals;
  for (const Unit& unit : crowd.units) {
    if (unit.exists()) {
      originals.push_back(unit.id);
    }
  }
  std::vector<std::vector<Point>> first_routes;
  JointPlan plan = standing_still(crowd);
  const std::size_t ticks =
      std::min(most_ticks_simulated, most_cells_kept / (originals.size() + 1));
  TickReport report{.activity = Activity::working};
  for (std::size_t tick = 0; tick < ticks && goes_on(copy, report, effort); ++tick) {
    report = copy.step(effort.is_spent() ? 0 : Crowd::no_budget);
    effort.spend(report.expanded);
    for (const Unit& unit : copy.crowd().units) {
      if (std::vector<Point>& path = plan.paths[originals[unit.id]]; path.back() != unit.at) {
        path.resize(tick + 1, path.back());
        path.push_back(unit.at);
      }
    }
    if (tick == 0) {
      first_routes = unhindered_routes(copy.crowd());
    }
  }
  for (const Unit& unit : copy.crowd().units) {
    const UnitId id = originals[unit.id];
    plan.arrivals[id] = {unit.place,
                         unit.request.unreachable_at ? std::optional(unit.aim()) : std::nullopt,
                         unit.progress};
    plan.is_direct[id] =
        !first_routes.empty() && unit.place == unit.order.goal &&
        std::ranges::equal(plan.paths[id] | std::views::drop(1), first_routes[unit.id]);
  }
  plan.status = outcome_of(copy);
  plan.is_worth_following = !effort.is_stopped();
  plan.first_solution = effort.elapsed();
  return plan;
}

/// True if the time limit allows for the MAPF solver's distance tables, which take a few
/// nanoseconds for each unit and cell.
bool has_time_for_tables(const CrowdState& crowd, const CrowdOptions& options) {
  constexpr double entries_in_a_second = 1e8;
  const auto units = static_cast<double>(std::ranges::distance(active_units(crowd)));
  const auto cells = static_cast<double>(crowd.map.now().grid(0).free_count());
  return units * cells < entries_in_a_second * options.time_limit.value_or(wall);
}

JointPlan plan_any(const CrowdEngine& stepper, const CrowdOptions& options, Effort& effort) {
  const CrowdState& crowd = stepper.crowd();
  // The MAPF solver takes every straight step between open cells to be legal.
  const auto ends_after = [&](std::span<const Arrival> ends) {
    return is_regular(crowd.rules) && !has_slope_limit(crowd.rules) && crowd.pace == Pace::steps &&
                   has_time_for_tables(crowd, options)
               ? ends_for_mapf(crowd, ends)
               : std::nullopt;
  };
  if (const auto ends = is_standard(crowd) && !is_sparse(crowd) ? ends_after({}) : std::nullopt) {
    return plan_as_mapf(crowd, *ends, options, effort);
  }
  JointPlan plan = simulate(stepper, options, effort);
  if (const auto ends = plan.status == Status::gave_up && !effort.is_spent()
                            ? ends_after(plan.arrivals)
                            : std::nullopt) {
    // A plan with 4 moves is also valid with 8, but failing to find one proves nothing.
    if (JointPlan other = plan_as_mapf(crowd, *ends, options, effort);
        other.status == Status::found) {
      plan = std::move(other);
    }
  }
  if (plan.is_worth_following && crowd.pace == Pace::steps &&
      !(effort.is_timed() && effort.is_spent())) {
    improve_by_lns(crowd, plan.paths, plan.is_direct, options.seed, effort);
  }
  return plan;
}

}  // namespace

PlanReport plan_ahead(CrowdEngine& stepper, const CrowdOptions& options) {
  Effort effort(options.time_limit, options.should_stop);
  if (std::ranges::any_of(stepper.crowd().units, &Unit::is_chaser)) {
    return {};
  }
  stepper.settle();
  const JointPlan plan = plan_any(stepper, options, effort);
  if (plan.is_worth_following) {
    stepper.follow(plan.paths, plan.arrivals);
  }
  const auto arrives = [&](const Unit& unit) {
    return unit.route.end() == unit.place && !unit.request.unreachable_at &&
           (unit.order.gathers || unit.place == unit.order.goal);
  };
  const bool leaves_some_out =
      plan.status == Status::found && !std::ranges::all_of(active_units(stepper.crowd()), arrives);
  return {leaves_some_out ? Status::no_path : plan.status,
          std::chrono::nanoseconds(plan.first_solution).count(), effort.expanded()};
}

}  // namespace gridpath::multiagent
