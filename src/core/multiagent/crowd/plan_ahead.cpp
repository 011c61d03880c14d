#include "multiagent/crowd/plan_ahead.hpp"

#include <algorithm>
#include <set>

#include "multiagent/crowd/refining/refining.hpp"
#include "multiagent/mapf/campaign.hpp"

namespace gridpath::world {
namespace {

/// A rehearsal keeps every unit's cell at every tick.
constexpr std::size_t most_cells_kept = 50'000'000;
constexpr std::size_t most_ticks_rehearsed = 100'000;

/// By the units' ids.
struct Draft {
  Status status = Status::gave_up;
  std::vector<std::vector<Point>> walks;
  std::vector<Arrival> arrivals;
  /// Even one that stops short is, if it was played out.
  bool is_worth_following = false;
  crowds::Effort::Clock::duration first_solution{};
};

auto movers_of(const Situation& situation) {
  return std::views::filter(situation.units,
                            [](const Unit& unit) { return unit.exists() && !unit.is_idle(); });
}

/// Units of one cell and one tick a move, each with an open goal of its own.
bool has_plain_units(const Situation& situation) {
  const Terrain& terrain = situation.ground.now();
  std::set<CellIndex> goals;
  const bool are_plain = std::ranges::all_of(movers_of(situation), [&](const Unit& unit) {
    const Point goal = unit.errand.goal.value_or(unit.at);
    return unit.traits.size == 1 && unit.traits.period == 1 && terrain.grid().is_free(goal) &&
           !terrain.is_barred(goal) && !terrain.is_barred(unit.at) &&
           goals.insert(terrain.grid().extent().index_of(goal)).second;
  });
  return are_plain && goals.size() > 1 &&
         static_cast<double>(goals.size()) * static_cast<double>(terrain.grid().free_count()) <=
             most_crowd_bytes;
}

bool is_standard(const Situation& situation) {
  auto movers = movers_of(situation);
  const int priority = movers.empty() ? 0 : movers.front().traits.priority;
  return situation.rules.moves == Moves::four && !situation.ground.now().grid().has_costs() &&
         std::ranges::all_of(movers,
                             [&](const Unit& unit) { return unit.traits.priority == priority; });
}

Draft standing_still(const Situation& situation) {
  Draft draft;
  for (const Unit& unit : situation.units) {
    draft.walks.push_back({unit.at});
    draft.arrivals.push_back({unit.errand.goal});
  }
  return draft;
}

/// With 4 moves and without costs.
Draft plan_on_roads(const Situation& situation, const CrowdOptions& options,
                    crowds::Effort& effort) {
  const Terrain& terrain = situation.ground.now();
  BitMatrix open = terrain.graph(1).open();
  terrain.changes().for_each_since(
      0, [&](Point cell) { open.set(cell, open.test(cell) && !terrain.is_barred(cell)); });
  crowds::Instance instance{crowds::Roads(open)};
  for (const Unit& unit : movers_of(situation)) {
    instance.starts.push_back(instance.roads.node_at(unit.at));
    instance.goals.push_back(instance.roads.node_at(unit.errand.goal.value_or(unit.at)));
  }
  const crowds::Outcome outcome =
      crowds::run_campaign(instance, options.seed, options.workers, effort);
  Draft draft = standing_still(situation);
  draft.status = outcome.status;
  draft.is_worth_following = outcome.status == Status::found;
  draft.first_solution = outcome.first_solution;
  auto movers = movers_of(situation);
  auto unit = movers.begin();
  for (const crowds::Walk& walk : outcome.walks) {
    std::vector<Point>& cells = draft.walks[(unit++)->id];
    cells.resize(walk.size());
    std::ranges::transform(walk, cells.begin(),
                           [&](crowds::Node node) { return instance.roads.cell_of(node); });
  }
  return draft;
}

void copy_units(const Situation& situation, Stepper& copy, std::vector<UnitId>& originals) {
  for (const Unit& unit : situation.units) {
    if (unit.exists()) {
      originals.push_back(unit.id);
      copy.assign(copy.add(unit.at, unit.traits, unit.ready_at - situation.tick), unit.errand);
    }
  }
  const Terrain& terrain = situation.ground.now();
  terrain.changes().for_each_since(0, [&](Point cell) {
    if (terrain.is_barred(cell) && !situation.ground.hopeful().is_barred(cell)) {
      copy.set_cost(cell, wall);
    }
  });
}

Status outcome_of(const Stepper& copy) {
  Status status = Status::found;
  for (const Unit& unit : copy.situation().units) {
    if (copy.status_of(unit) == UnitStatus::deadlocked) {
      return Status::no_path;
    }
    status = unit.is_resting() ? status : Status::gave_up;
  }
  return status;
}

/// Once the effort is spent, the routes that were found are still walked while that gets anywhere.
bool goes_on(const Stepper& copy, const TickReport& report, crowds::Effort& effort) {
  constexpr Tick patience = 32;
  const Situation& situation = copy.situation();
  const auto gets_on = [&](const Unit& unit) {
    return situation.tick - unit.headway.gained_at < patience * unit.traits.period;
  };
  return (report.moved > 0 || report.activity != Activity::none) &&
         (!effort.is_spent() ||
          (!effort.is_stopped() && std::ranges::any_of(situation.units, gets_on)));
}

Draft rehearse(const Stepper& stepper, const CrowdOptions& options, crowds::Effort& effort) {
  const Situation& situation = stepper.situation();
  Stepper copy(situation.ground.now().grid(), situation.rules,
               {.seed = options.seed, .should_stop = [&] { return effort.is_spent(); }});
  std::vector<UnitId> originals;
  copy_units(situation, copy, originals);
  Draft draft = standing_still(situation);
  const std::size_t ticks =
      std::min(most_ticks_rehearsed, most_cells_kept / (originals.size() + 1));
  TickReport report{.activity = Activity::working};
  for (std::size_t tick = 0; tick < ticks && goes_on(copy, report, effort); ++tick) {
    report = copy.step(effort.is_spent() ? 0 : Crowd::no_budget);
    effort.spend(report.expanded);
    for (const Unit& unit : copy.situation().units) {
      if (std::vector<Point>& walk = draft.walks[originals[unit.id]]; walk.back() != unit.at) {
        walk.resize(tick + 1, walk.back());
        walk.push_back(unit.at);
      }
    }
  }
  for (const Unit& unit : copy.situation().units) {
    draft.arrivals[originals[unit.id]] = {unit.place, unit.request.hopeless_at.has_value(),
                                          unit.headway};
  }
  draft.status = outcome_of(copy);
  draft.is_worth_following = !effort.is_stopped();
  draft.first_solution = effort.elapsed();
  return draft;
}

/// The tables of `plan_on_roads` take a few nanoseconds for each unit and cell.
bool has_time_for_tables(const Situation& situation, const CrowdOptions& options) {
  constexpr double entries_in_a_second = 1e8;
  const auto units = static_cast<double>(std::ranges::distance(movers_of(situation)));
  const auto cells = static_cast<double>(situation.ground.now().grid().free_count());
  return units * cells < entries_in_a_second * options.time_limit.value_or(wall);
}

Draft plan_any(const Stepper& stepper, const CrowdOptions& options, crowds::Effort& effort) {
  const Situation& situation = stepper.situation();
  const bool suits_roads = has_plain_units(situation) && has_time_for_tables(situation, options);
  if (suits_roads && is_standard(situation)) {
    return plan_on_roads(situation, options, effort);
  }
  Draft draft = rehearse(stepper, options, effort);
  if (draft.status == Status::gave_up && suits_roads && !effort.is_spent()) {
    // A plan with 4 moves is one with 8 too, though its lack proves nothing.
    if (Draft other = plan_on_roads(situation, options, effort); other.status == Status::found) {
      draft = std::move(other);
    }
  }
  if (draft.is_worth_following && !(effort.is_timed() && effort.is_spent())) {
    refine_walks(situation, draft.walks, options.seed, effort);
  }
  return draft;
}

}  // namespace

PlanReport plan_ahead(Stepper& stepper, const CrowdOptions& options) {
  crowds::Effort effort(options.time_limit, options.should_stop);
  if (std::ranges::any_of(stepper.situation().units, &Unit::is_chaser)) {
    return {};
  }
  stepper.settle();
  const Draft draft = plan_any(stepper, options, effort);
  if (draft.is_worth_following) {
    stepper.follow(draft.walks, draft.arrivals);
  }
  const auto arrives = [&](const Unit& unit) {
    return unit.place && (unit.errand.gathers || unit.place == unit.errand.goal);
  };
  const bool leaves_some_out = draft.status == Status::found &&
                               !std::ranges::all_of(movers_of(stepper.situation()), arrives);
  return {leaves_some_out ? Status::no_path : draft.status,
          std::chrono::nanoseconds(draft.first_solution).count(), effort.expanded()};
}

}  // namespace gridpath::world
