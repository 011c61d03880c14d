#include "gridpath/world/simulation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "gridpath/files/text.hpp"
#include "gridpath/grid/grid.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/world/doors.hpp"
#include "gridpath/world/errand.hpp"
#include "gridpath/world/errands.hpp"
#include "gridpath/world/prospects.hpp"
#include "gridpath/world/situation.hpp"
#include "gridpath/world/solution.hpp"
#include "gridpath/world/stall_watch.hpp"
#include "gridpath/world/terrain.hpp"
#include "gridpath/world/tile_table.hpp"

namespace gridpath {
namespace {

void keep_if_new(std::vector<PlanAtTick>& plans, int tick, std::span<const Point> plan) {
  if (!plans.empty()) {
    const std::span<const Point> last = plans.back().cells;
    const std::size_t passed = std::min<std::size_t>(tick - plans.back().tick, last.size() - 1);
    if (std::ranges::equal(last.subspan(passed), plan)) {
      return;
    }
  }
  plans.push_back({tick, {plan.begin(), plan.end()}});
}

class Simulation {
 public:
  Simulation(const World& world, const SimulationSettings& settings)
      : world_(&world),
        settings_(&settings),
        situation_(opening_situation(
            world, [this] { return settings_->should_stop() || is_out_of_time(); })),
        doors_(world, situation_),
        errands_(world, situation_, doors_),
        planner_(make_planner(settings.planner, world, situation_)),
        prospects_(world),
        watch_(world, settings.planner.budget),
        flipped_(world.grid.extent()) {
    for (const UnitSpec& unit : world.units) {
      run_.units.push_back({.path = {unit.at}});
    }
  }

  WorldRun play() && {
    for (begin_tick(); !is_over(); begin_tick()) {
      const std::vector<Point> next = plan();
      if (settings_->should_stop()) {  // The planner may have left its work half done.
        run_.is_interrupted = true;
        break;
      }
      move(next);
    }
    run_.ticks = watch_.has_stalled() ? watch_.quiet_since() : situation_.tick;
    for (std::size_t unit = 0; unit < run_.units.size(); ++unit) {
      conclude(unit);
    }
    add_up(*world_, prospects_, run_);
    return std::move(run_);
  }

 private:
  [[nodiscard]] bool is_out_of_time() const {
    return settings_->planner.deadline && steady_now() >= *settings_->planner.deadline;
  }

  void begin_tick() {
    const std::size_t changes = situation_.terrain.changes().count();
    doors_.close_vacated();
    for (const Event& event : world_->events) {
      if (event.is_due(situation_.tick)) {
        apply(event);
      }
    }
    errands_.rouse();
    situation_.version += situation_.terrain.changes().count() - changes;
    if (settings_->keeps_plans) {
      keep_door_changes(changes);
    }
  }

  void keep_door_changes(std::size_t earlier) {
    const Grid& now = situation_.terrain.grid();
    for (const Point cell : situation_.terrain.changes().cells_since(earlier)) {
      const bool is_flipped = now.is_free(cell) != world_->grid.is_free(cell);
      if (std::exchange(flipped_.edit(cell), is_flipped) != is_flipped) {
        run_.door_changes.push_back({situation_.tick, cell, !now.is_free(cell)});
      }
    }
  }

  void apply(const Event& event) {
    std::ranges::for_each(event.close, [this](Point cell) { doors_.close(cell); });
    std::ranges::for_each(event.open, [this](Point cell) { doors_.open(cell); });
    if (const std::optional<NewGoal> news = event.new_goal;
        news && errands_[news->unit].goal() != news->goal) {
      errands_.set_goal(news->unit, news->goal);
      watch_.note_new_goal(news->unit, situation_.tick);
    }
  }

  [[nodiscard]] bool is_hopeless(std::size_t unit) {
    const std::optional<Point> goal = errands_[unit].goal();
    return goal &&
           !prospects_.can_reach(situation_.units[unit].size, {situation_.units[unit].at, *goal});
  }

  [[nodiscard]] bool is_over() {
    if (situation_.tick >= settings_->most_ticks || watch_.has_stalled() || has_run_dry_) {
      return true;
    }
    for (std::size_t unit = 0; unit < run_.units.size(); ++unit) {
      if (!situation_.units[unit].is_fixed && !errands_[unit].is_done() && !is_hopeless(unit)) {
        return false;
      }
    }
    return std::ranges::none_of(world_->events, [this](const Event& event) {
      return event.every == 0 && event.tick > situation_.tick;
    });
  }

  /// Errands get at most half of the budget, so that neither they nor the planner starve.
  std::vector<Point> plan() {
    const std::uint64_t budget = settings_->planner.budget;
    const std::uint64_t share = (budget / 2) + (budget % 2 * (situation_.tick % 2));
    std::uint64_t left = share;
    errands_.set_targets(left);
    left += budget - share;
    std::vector<Point> next = planner_->decide(left);
    note_first_solution();
    run_.expanded += budget - left;
    run_.max_tick_expanded = std::max(run_.max_tick_expanded, budget - left);
    return next;
  }

  /// The first time at which every unit that has a goal has a plan that ends there.
  void note_first_solution() {
    for (std::size_t unit = 0; unit < run_.units.size() && !run_.first_solution_at; ++unit) {
      if (const std::optional<Point> goal = errands_[unit].goal();
          goal && planner_->plan_of(unit).back() != *goal) {
        return;
      }
    }
    const JointVerdict joint = planner_->joint_verdict();
    run_.first_solution_at = run_.first_solution_at.value_or(
        joint.status == Status::found ? joint.found_at : steady_now());
  }

  [[nodiscard]] bool has_plans_left() const {
    return std::ranges::any_of(
        std::views::iota(std::size_t{0}, run_.units.size()),
        [this](std::size_t unit) { return planner_->plan_of(unit).size() > 1; });
  }

  void move(const std::vector<Point>& next) {
    const bool has_moved = next != cells_of(situation_.units);
    has_run_dry_ = !has_moved && is_out_of_time() && !has_plans_left();
    watch_.note_tick(situation_.tick, has_moved,
                     std::max(planner_->activity(), errands_.activity()));
    for (std::size_t unit = 0; unit < next.size(); ++unit) {
      if (settings_->keeps_plans) {
        keep_if_new(run_.units[unit].plans, situation_.tick, planner_->plan_of(unit));
      }
      if (std::exchange(situation_.units[unit].at, next[unit]) != next[unit]) {
        situation_.units[unit].moved_at = situation_.tick;
      }
      run_.units[unit].path.push_back(next[unit]);
      watch_.note_cell(unit, next[unit]);
    }
    ++situation_.tick;
    situation_.version += has_moved ? 1 : 0;
  }

  void conclude(std::size_t number) {
    const Unit& unit = situation_.units[number];
    const Errand& errand = errands_[number];
    UnitRun& run = run_.units[number];
    if (unit.is_fixed) {
      run.fate = Fate::idle;
    } else if (errand.is_done()) {
      run.fate = errand.goal() ? Fate::arrived : Fate::caught;
    } else if (run_.is_interrupted) {
      run.fate = Fate::interrupted;
    } else {
      run.fate = watch_.has_stalled() || is_hopeless(number) ? Fate::stuck : Fate::timed_out;
      run.reason = reason_for(number) + (is_hopeless(number) ? "" : why_planning_ended());
    }
    run.path.resize(run_.ticks + 1);
    run.replans = std::max<std::size_t>(unit.plans_made, 1) - 1;
  }

  [[nodiscard]] std::string why_planning_ended() const {
    const std::optional<Status> joint = planner_->joint_verdict().status;
    if (joint == Status::no_path) {
      return "; it is proved that not all units can arrive";
    }
    if (has_run_dry_) {
      return "; the time limit was reached";
    }
    return joint == Status::gave_up ? "; the effort is spent, and --time-limit can give more" : "";
  }

  [[nodiscard]] std::string reason_for(std::size_t unit) {
    if (const std::optional<Point> goal = errands_[unit].goal()) {
      return prospects_.obstacle(situation_, unit, *goal);
    }
    const Errand& errand = errands_[unit];
    return fmt::format(
        "{} beside {}",
        errand.has_found_no_route() ? "it has no way to a free cell" : "it did not get",
        quote(world_->units[errand.quarry().value_or(unit)].name));
  }

  const World* world_;
  const SimulationSettings* settings_;
  Situation situation_;
  Doors doors_;
  Errands errands_;
  std::unique_ptr<Planner> planner_;
  Prospects prospects_;
  StallWatch watch_;
  /// The cells that `door_changes` leaves unlike the map.
  TileTable<bool> flipped_;
  WorldRun run_;
  /// The time is up, and the plans that were made have been walked.
  bool has_run_dry_ = false;
};

}  // namespace

WorldRun simulate(const World& world, const SimulationSettings& settings) {
  return Simulation(world, settings).play();
}

}  // namespace gridpath
