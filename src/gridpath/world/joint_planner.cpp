#include "gridpath/world/joint_planner.hpp"

#include <algorithm>
#include <set>

#include "gridpath/crowd_plan.hpp"
#include "gridpath/world/reserve/reserve_planner.hpp"

namespace gridpath {
namespace {

class JointPlanner final : public Planner {
 public:
  JointPlanner(const World& world, Situation& situation, PlannerSettings settings)
      : world_(&world), situation_(&situation), settings_(std::move(settings)) {}

  std::vector<Point> decide(std::uint64_t& budget) override {
    if (paths_.empty() && !stand_in_) {
      plan(budget);
    }
    if (stand_in_) {
      return stand_in_->decide(budget);
    }
    std::vector<Point> next(paths_.size());
    for (std::size_t unit = 0; unit < next.size(); ++unit) {
      next[unit] = from_tick(unit, situation_->tick + 1).front();
    }
    return next;
  }

  [[nodiscard]] std::span<const Point> plan_of(std::size_t unit) const override {
    return stand_in_ ? stand_in_->plan_of(unit) : from_tick(unit, situation_->tick);
  }
  [[nodiscard]] Activity activity() const override {
    return stand_in_ ? stand_in_->activity() : Activity::working;
  }
  [[nodiscard]] JointVerdict joint_verdict() const override { return verdict_; }

 private:
  [[nodiscard]] std::span<const Point> from_tick(std::size_t unit, std::size_t tick) const {
    return std::span(paths_[unit]).subspan(std::min(tick, paths_[unit].size() - 1));
  }

  void plan(std::uint64_t& budget) {
    Grid grid = world_->grid;
    std::vector<Journey> journeys;
    for (const UnitSpec& unit : world_->units) {
      unit.goal ? journeys.push_back({unit.at, *unit.goal}) : grid.set_cost(unit.at, wall);
    }
    const Nanoseconds began = steady_now();
    CrowdOptions options{.seed = settings_.seed,
                         .workers = {settings_.threads},
                         .should_stop = situation_->should_stop};
    if (settings_.deadline) {
      options.time_limit = std::max(static_cast<double>(*settings_.deadline - began) / 1e9, 1e-9);
    }
    CrowdPlan plan = plan_crowd(grid.view(), journeys, options);
    budget -= plan.expanded;
    verdict_ = {plan.status, began + plan.first_solution_ns};
    if (plan.status != Status::found) {
      stand_in_ = make_reserve_planner(*world_, *situation_, settings_);
      return;
    }
    auto path = plan.paths.begin();
    for (const UnitSpec& unit : world_->units) {
      paths_.push_back(unit.goal ? std::move(*path++) : std::vector{unit.at});
    }
  }

  const World* world_;
  Situation* situation_;
  PlannerSettings settings_;
  JointVerdict verdict_;
  std::vector<std::vector<Point>> paths_;
  std::unique_ptr<Planner> stand_in_;
};

}  // namespace

bool suits_joint_planner(const World& world, const PlannerSettings& settings) {
  std::set<CellIndex> goals;
  const bool are_plain = std::ranges::all_of(world.units, [&](const UnitSpec& unit) {
    return unit.size == 1 && !unit.quarry &&
           (!unit.goal || (world.grid.is_free(*unit.goal) &&
                           goals.insert(world.grid.extent().index_of(*unit.goal)).second));
  });
  return are_plain && goals.size() > 1 && world.rules.moves == Moves::four &&
         !world.grid.has_costs() && world.events.empty() && settings.budget == Solver::unlimited &&
         static_cast<double>(goals.size()) * static_cast<double>(world.grid.free_count()) <=
             most_crowd_bytes;
}

std::unique_ptr<Planner> make_joint_planner(const World& world, Situation& situation,
                                            const PlannerSettings& settings) {
  return std::make_unique<JointPlanner>(world, situation, settings);
}

}  // namespace gridpath
