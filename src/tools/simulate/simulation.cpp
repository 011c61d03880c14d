#include "simulate/simulation.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "gridpath/error.hpp"
#include "simulate/outcomes.hpp"
#include "simulate/solo_search.hpp"
#include "simulate/stall_detector.hpp"
#include "simulate/tasks.hpp"

namespace gridpath {
namespace {

void keep_if_new(std::vector<PlanAtTick>& plans, int tick, std::vector<Point> plan) {
  if (!plans.empty()) {
    const std::span<const Point> last = plans.back().cells;
    const std::size_t passed = std::min<std::size_t>(tick - plans.back().tick, last.size() - 1);
    if (std::ranges::equal(last.subspan(passed), plan)) {
      return;
    }
  }
  plans.push_back({tick, std::move(plan)});
}

void send(Crowd& crowd, UnitId unit, const UnitSpec& spec, Point goal) {
  spec.gathers ? crowd.gather(unit, goal) : crowd.set_goal(unit, goal);
}

Crowd crowd_of(const World& world, const PlannerSettings& planner,
               std::function<bool()> should_stop) {
  Crowd crowd(world.grid.view(), world.rules,
              {planner.name, planner.seed, std::move(should_stop), planner.spell});
  crowd.set_pace(world.pace);
  for (const UnitSpec& unit : world.units) {
    crowd.add(unit.at, {unit.size, unit.priority, unit.period});
  }
  for (UnitId unit = 0; unit < world.units.size(); ++unit) {
    if (const UnitSpec& spec = world.units[unit]; spec.goal) {
      send(crowd, unit, spec, *spec.goal);
    } else if (spec.quarry) {
      crowd.chase(unit, static_cast<UnitId>(*spec.quarry), spec.range);
    }
  }
  return crowd;
}

class Simulation {
 public:
  Simulation(const World& world, const SimulationSettings& settings)
      : world_(&world),
        settings_(&settings),
        crowd_(crowd_of(world, settings.planner,
                        [this] { return settings_->should_stop() || is_out_of_time(); })),
        solo_(world),
        stalls_(world, settings.planner.budget),
        present_(world.grid) {
    for (const UnitSpec& unit : world.units) {
      run_.units.push_back({.path = {unit.at}});
      goals_.push_back(unit.goal);
    }
    if (world.tasks) {
      tasks_.emplace(*world.tasks, world.units.size());
      run_.is_lifelong = true;
    }
    for (const Event& event : world.events) {
      last_event_ = std::max(last_event_, event.tick);
      has_repeats_ = has_repeats_ || event.every > 0;
    }
  }

  WorldRun play() && {
    for (begin_tick(); !is_over() && !run_.is_interrupted; begin_tick()) {
      step();
    }
    run_.ticks = stalls_.has_stalled() ? stalls_.quiet_since() : tick_;
    const FinalState last{world_,          &present_, goals_, states_, stalls_.has_stalled(),
                          has_timed_out(), planned_};
    set_outcomes(last, solo_, run_);
    add_up_costs(*world_, solo_, run_);
    return std::move(run_);
  }

 private:
  [[nodiscard]] bool is_out_of_time() const {
    return settings_->planner.deadline && steady_now() >= *settings_->planner.deadline;
  }
  /// True if the deadline has passed and the units have finished the routes that they had.
  [[nodiscard]] bool has_timed_out() const {
    return idle_ticks_past_deadline_ >= stalls_.longest_move();
  }

  void begin_tick() {
    if (run_.is_interrupted) {
      return;
    }
    for (const Event& event : world_->events) {
      if (event.is_due(tick_)) {
        apply(event);
      }
    }
    note_doors();
    states_.resize(goals_.size());
    for (UnitId unit = 0; unit < goals_.size(); ++unit) {
      states_[unit] = crowd_.state(unit);
      if (std::vector<StatusAtTick>& kept = run_.units[unit].statuses;
          settings_->keeps_plans && (kept.empty() || kept.back().status != states_[unit].status)) {
        kept.push_back({tick_, states_[unit].status});
      }
    }
  }

  void apply(const Event& event) {
    for (const Point cell : event.close) {
      if (crowd_.cost(cell) < wall && !built_.contains({cell.x, cell.y})) {
        crowd_.set_door(cell, false);
      }
      pending_cells_.push_back(cell);
    }
    for (const Point cell : event.build) {
      crowd_.set_cost(cell, wall);
      built_.insert({cell.x, cell.y});
      pending_cells_.push_back(cell);
    }
    for (const Point cell : event.open) {
      crowd_.set_cost(cell, world_->open_cost(cell));
      crowd_.set_door(cell, true);
      built_.erase({cell.x, cell.y});
      pending_cells_.push_back(cell);
    }
    if (const std::optional<NewGoal> order = event.new_goal;
        order && std::exchange(goals_[order->unit], order->goal) != order->goal) {
      send(crowd_, static_cast<UnitId>(order->unit), world_->units[order->unit], order->goal);
      stalls_.note_new_goal(order->unit, tick_);
    }
  }

  /// Updates `present_`, the current map, with the cells that events opened or closed. A cell under
  /// a unit is checked again later, since it closes only once the unit has left.
  void note_doors() {
    for (const Point cell : pending_cells_) {
      if (const double cost = crowd_.cost(cell); cost != present_.cost(cell)) {
        present_.set_cost(cell, cost);
        if (settings_->keeps_plans) {
          run_.door_changes.push_back({tick_, cell, cost == wall});
        }
      }
    }
    std::erase_if(pending_cells_, [this](Point cell) { return !crowd_.unit_at(cell); });
    std::ranges::sort(pending_cells_, {}, [](Point cell) { return std::pair(cell.y, cell.x); });
    pending_cells_.erase(std::ranges::unique(pending_cells_).begin(), pending_cells_.end());
  }

  [[nodiscard]] bool is_over() {
    if (tick_ >= settings_->most_ticks || stalls_.has_stalled() || has_timed_out()) {
      return true;
    }
    if (tasks_) {
      return false;
    }
    for (std::size_t unit = 0; unit < goals_.size(); ++unit) {
      const auto [at, status, routes] = states_[unit];
      if (!has_settled(status) && (status != UnitStatus::no_way ||
                                   !solo_.is_cut_off(world_->units[unit].size, at, goals_[unit]))) {
        return false;
      }
    }
    return std::ranges::none_of(world_->events, [this](const Event& event) {
      return event.every == 0 && event.tick > tick_;
    });
  }

  void step() {
    const std::uint64_t planning = is_worth_planning_ahead() ? plan_ahead() : 0;
    if (settings_->should_stop()) {
      run_.is_interrupted = true;
      return;
    }
    const bool is_late = is_out_of_time();
    const Nanoseconds began = steady_now();
    for (UnitId unit = 0; tasks_ && unit < goals_.size(); ++unit) {
      crowd_.set_goal(unit, tasks_->goal_of(unit));
    }
    const TickReport report = crowd_.step(is_late ? 0 : settings_->planner.budget);
    const Nanoseconds taken = steady_now() - began;
    run_.expanded += planning + report.expanded;
    run_.max_tick_expanded = std::max(run_.max_tick_expanded, planning + report.expanded);
    if (settings_->should_stop()) {  // The searches may have been left half done.
      run_.is_interrupted = true;
      return;
    }
    idle_ticks_past_deadline_ = is_late && report.moved == 0 && planned_ != Status::found
                                    ? idle_ticks_past_deadline_ + 1
                                    : 0;
    run_.all_ticks_ns += taken;
    run_.worst_tick_ns = std::max(run_.worst_tick_ns, taken);
    if (!tasks_) {
      stalls_.note_tick(tick_, report.moved > 0, report.activity);
    }
    note_moves();
    ++tick_;
  }

  /// True if all units should be planned jointly now. Such a plan lasts only until the next event.
  [[nodiscard]] bool is_worth_planning_ahead() const {
    const PlannerSettings& planner = settings_->planner;
    return planner.name == "reserve" && planner.budget == Crowd::no_budget && !has_repeats_ &&
           !tasks_ && (tick_ == last_event_ || (tick_ == 0 && !planner.deadline)) &&
           !is_out_of_time() && std::ranges::all_of(world_->units, [this](const UnitSpec& unit) {
             return !unit.quarry || goals_[&unit - world_->units.data()];
           });
  }

  /// Estimates the computing time needed to step all units to their goals and check the run.
  [[nodiscard]] double seconds_to_play() const {
    constexpr double seconds_for_a_move = 3e-7;
    int longest = 0;
    for (std::size_t unit = 0; unit < goals_.size(); ++unit) {
      const Point at = states_[unit].at;
      longest = std::max(longest, manhattan(goals_[unit].value_or(at) - at));
    }
    return seconds_for_a_move * longest * static_cast<double>(goals_.size());
  }

  /// Plans all units jointly, and returns the number of expansions.
  std::uint64_t plan_ahead() {
    const PlannerSettings& planner = settings_->planner;
    const Nanoseconds began = steady_now();
    CrowdOptions options{
        .seed = planner.seed, .workers = {planner.threads}, .should_stop = settings_->should_stop};
    if (planner.deadline) {
      const double left = static_cast<double>(*planner.deadline - began) / 1e9;
      options.time_limit = std::max({left - seconds_to_play(), left / 2, 1e-9});
    }
    const PlanReport report = crowd_.plan_ahead(options);
    planned_ = tick_ == last_event_ ? std::optional(report.status) : std::nullopt;
    if (report.status == Status::found && !run_.first_solution_at) {
      run_.first_solution_at = began + report.first_solution_ns;
    }
    return report.expanded;
  }

  void note_moves() {
    bool have_all_routes = true;
    for (UnitId unit = 0; unit < goals_.size(); ++unit) {
      const UnitState state = crowd_.state(unit);
      UnitRun& run = run_.units[unit];
      if (settings_->keeps_plans) {
        std::vector<Point> plan = crowd_.route(unit);
        plan.insert(plan.begin(), run.path.back());
        plan.resize(plan.size() == 2 && plan[0] == plan[1] ? 1 : plan.size());
        keep_if_new(run.plans, tick_, std::move(plan));
      }
      run.path.push_back(state.at);
      tasks_ ? note_task(unit, state.at) : stalls_.note_cell(unit, state.at);
      have_all_routes = have_all_routes && (!goals_[unit] || state.status <= UnitStatus::underway);
    }
    if (have_all_routes && !run_.first_solution_at && !planned_) {
      run_.first_solution_at = steady_now();
    }
  }

  void note_task(UnitId unit, Point at) {
    if (tasks_ && at == tasks_->goal_of(unit)) {
      tasks_->note_arrival(unit);
      goals_[unit] = tasks_->goal_of(unit);
      run_.units[unit].tasks_done = tasks_->done_by(unit);
      if (settings_->keeps_plans) {
        run_.units[unit].goals.emplace_back(tick_ + 1, tasks_->goal_of(unit));
      }
    }
  }

  const World* world_;
  const SimulationSettings* settings_;
  Crowd crowd_;
  SoloSearch solo_;
  StallDetector stalls_;
  std::optional<TaskProgress> tasks_;
  int last_event_ = 0;
  bool has_repeats_ = false;

  int tick_ = 0;
  Grid present_;
  /// Events changed these cells, and `present_`, the copy of the current map, may not show it yet.
  std::vector<Point> pending_cells_;
  std::set<std::pair<int, int>> built_;
  std::vector<std::optional<Point>> goals_;
  std::vector<UnitState> states_;
  /// This is the result of planning all units together after the last event, if that was tried.
  std::optional<Status> planned_;
  std::int64_t idle_ticks_past_deadline_ = 0;
  WorldRun run_;
};

}  // namespace

WorldRun simulate(const World& world, const SimulationSettings& settings) {
  // A run keeps each unit's cell at each tick. This many take 2 GB.
  constexpr double most_lifelong_cells = 250e6;
  if (world.tasks &&
      1.0 * settings.most_ticks * static_cast<double>(world.units.size()) > most_lifelong_cells) {
    throw Error("a lifelong run takes up to 250 million agents times ticks; give fewer --ticks",
                ErrorKind::too_large);
  }
  return Simulation(world, settings).play();
}

void require_planner(const PlannerSettings& planner, const World& world) {
  static_cast<void>(crowd_of(world, planner, {}));
}

}  // namespace gridpath
