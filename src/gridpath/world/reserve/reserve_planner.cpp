#include "gridpath/world/reserve/reserve_planner.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "gridpath/generate/random.hpp"
#include "gridpath/grid/move_graph.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/search/length.hpp"
#include "gridpath/world/prices.hpp"
#include "gridpath/world/reserve/backlog.hpp"
#include "gridpath/world/reserve/briefing.hpp"
#include "gridpath/world/reserve/distance_table.hpp"
#include "gridpath/world/reserve/group_planner.hpp"
#include "gridpath/world/reserve/itinerary.hpp"
#include "gridpath/world/reserve/neighbours.hpp"
#include "gridpath/world/reserve/schedule.hpp"
#include "gridpath/world/task.hpp"
#include "gridpath/world/worker.hpp"

namespace gridpath {
namespace {

/// Each joint try takes in more of the nearest units.
constexpr std::array<std::size_t, Backlog::joint_tries> joint_crowds{
    0, 12, std::numeric_limits<std::size_t>::max()};

/// Each new plan earns this much effort for improving plans, up to a limit. It is counted in
/// expansions and tries, and not in time, so that a seed gives the same run on any machine.
constexpr std::uint64_t expansions_per_plan = 30'000;
constexpr std::uint64_t most_expansions_saved = 2'500'000;
constexpr std::size_t tries_per_plan = 40;
constexpr int largest_neighbourhood = 6;

class ReservePlanner final : public Planner {
 public:
  ReservePlanner(const World& world, Situation& situation, const PlannerSettings& settings)
      : situation_(&situation),
        schedule_(situation),
        briefing_(world, situation),
        worker_(situation.should_stop),
        groups_(situation, schedule_, briefing_, worker_, settings.budget),
        random_(settings.seed),
        backlog_(situation) {}
  ReservePlanner(const ReservePlanner&) = delete;
  ReservePlanner& operator=(const ReservePlanner&) = delete;
  ~ReservePlanner() override { worker_.abandon(); }

  std::vector<Point> decide(std::uint64_t& budget) override {
    const bool has_changed = std::exchange(changes_seen_, changes()) != changes();
    if (has_changed && !schedule_.is_legal()) {
      worker_.abandon();
      stop_cut_units();
    }
    worker_.run(budget, [this] { return next_job(); });
    std::vector<Point> next(situation_->units.size());
    for (std::size_t unit = 0; unit < next.size(); ++unit) {
      next[unit] = schedule_[unit].at(situation_->tick + 1);
    }
    return next;
  }

  [[nodiscard]] std::span<const Point> plan_of(std::size_t unit) const override {
    return schedule_[unit].from(situation_->tick);
  }

  [[nodiscard]] Activity activity() const override {
    Activity activity = backlog_.activity();
    for (std::size_t unit = 0; unit < situation_->units.size(); ++unit) {
      if (plan_of(unit).size() > 1) {  // Chasers can be on their way for ever.
        const bool will_arrive = is_bound(unit) && !situation_->units[unit].is_chaser;
        activity = std::max(activity, will_arrive ? Activity::working : Activity::retrying);
      }
    }
    return activity;
  }

 private:
  [[nodiscard]] std::size_t changes() const { return situation_->terrain.changes().count(); }

  /// Whether its itinerary ends on its target.
  [[nodiscard]] bool is_bound(std::size_t unit) const {
    return schedule_[unit].cells.back() == briefing_.target_of(unit);
  }

  void stop_cut_units() {
    for (const std::size_t unit : schedule_.cut_where_closed()) {
      backlog_.add(unit);
    }
  }

  std::optional<Worker::Job> next_job() {
    if (briefing_.terrain_changes() != changes()) {
      stop_cut_units();  // The last job planned on the terrain as it was.
    }
    for (const std::size_t unit : briefing_.update()) {
      backlog_.add(unit);
    }
    if (std::exchange(retried_at_, situation_->tick) != situation_->tick) {
      backlog_.add_retries();
    }
    if (!backlog_.empty()) {
      return serve_first();
    }
    if (tries_left_ > 0 && worker_.spent() < effort_limit_) {
      --tries_left_;
      return improve(random_.below(situation_->units.size()));
    }
    return std::nullopt;
  }

  /// The route that a unit would take from a cell if it were alone, or none.
  Task<std::vector<Point>> lone_route(std::size_t unit, Point from) {
    DistanceTable* const table = briefing_.table_of(unit);
    if (table == nullptr) {
      co_return std::vector<Point>(1, from);
    }
    const Length price = co_await table->learn(from, worker_);
    co_return price == no_way ? std::vector<Point>() : table->route_from(from, random_);
  }

  Worker::Job serve_first() {
    const std::size_t unit = backlog_.first();
    if (groups_.step_to_target(unit)) {
      reward(unit);
      co_return true;
    }
    const bool is_joint = backlog_.tries_of(unit) >= Backlog::tries_in_turn;
    const std::vector<Point> route = co_await lone_route(
        unit, is_joint ? schedule_[unit].cells.back() : situation_->units[unit].at);
    if (route.empty()) {
      backlog_.note_no_route(briefing_.terrain_changes());
      situation_->units[unit].has_no_route =
          briefing_.target_of(unit) == situation_->units[unit].target;
      co_return false;
    }
    Task<bool> planning =
        is_joint ? groups_.plan_jointly(joint_group(unit, route), random_)
                 : groups_.plan_in_turn(turn_group(unit, route), GroupPlanner::Wish::any);
    const bool is_served = co_await planning;
    is_served ? reward(unit) : backlog_.note_failed_try();
    situation_->units[unit].is_blocked = backlog_.has_given_up(unit);
    co_return is_served;
  }

  void reward(std::size_t unit) {
    backlog_.note_served();
    situation_->units[unit].plans_made += briefing_.target_of(unit) ? 1 : 0;
    tries_left_ += tries_per_plan;
    effort_limit_ =
        std::clamp(effort_limit_, worker_.spent(), worker_.spent() + most_expansions_saved) +
        expansions_per_plan;
  }

  [[nodiscard]] std::vector<Member> members_of(const Neighbours& neighbours) const {
    std::vector<Member> group;
    for (const std::size_t unit : neighbours.units()) {
      group.push_back({unit, group.empty() || is_bound(unit)});
    }
    return group;
  }

  /// At first it leaves alone the units that have what they want.
  [[nodiscard]] std::vector<Member> turn_group(std::size_t unit, std::span<const Point> route) {
    const std::size_t tries = backlog_.tries_of(unit);
    Neighbours neighbours(*situation_, schedule_, unit);
    neighbours.add_resting_on(route,
                              [&](std::size_t other) { return tries > 0 || !is_bound(other); });
    neighbours.add_met_on(route, situation_->tick, tries > 1 ? 2 * tries : 0, random_);
    if (tries > 3) {
      neighbours.add_nearest(route.front(), tries);
      neighbours.add_nearest(route.back(), tries);
    }
    std::vector<Member> group = members_of(neighbours);
    if (tries > 2) {
      random_.shuffle(std::span(group).subspan(tries % 2));
    }
    return group;
  }

  /// Empty if it would be the group that has just failed.
  [[nodiscard]] std::vector<Member> joint_group(std::size_t unit,
                                                std::span<const Point> route) const {
    Neighbours neighbours(*situation_, schedule_, unit);
    neighbours.add_resting_on(route, [](std::size_t) { return true; });
    std::size_t size_before = 0;
    for (std::size_t level = 1; level + Backlog::tries_in_turn <= backlog_.tries_of(unit);
         ++level) {
      size_before = neighbours.units().size();
      neighbours.add_nearest(route.front(), joint_crowds[level]);
      neighbours.add_nearest(route.back(), joint_crowds[level]);
    }
    return neighbours.units().size() == size_before ? std::vector<Member>()
                                                    : members_of(neighbours);
  }

  Worker::Job improve(std::size_t unit) {
    const std::span<const Point> ahead = plan_of(unit);
    if (ahead.size() == 1) {
      co_return false;
    }
    const std::vector<Point> route = co_await lone_route(unit, ahead.front());
    const MoveGraph& graph = briefing_.footing_of(unit).graph();
    if (route.empty() || backlog_.has_given_up(unit) ||
        price_along(graph, route) >= price_along(graph, plan_of(unit))) {
      co_return false;
    }
    Neighbours neighbours(*situation_, schedule_, unit);
    neighbours.add_met_on(route, situation_->tick, random_.below(largest_neighbourhood), random_);
    std::vector<Member> group = members_of(neighbours);
    random_.shuffle(std::span(group).subspan(random_.below(2)));
    co_return co_await groups_.plan_in_turn(std::move(group), GroupPlanner::Wish::no_dearer);
  }

  Situation* situation_;
  Schedule schedule_;
  Briefing briefing_;
  Worker worker_;
  GroupPlanner groups_;
  Random random_;
  Backlog backlog_;
  std::size_t changes_seen_ = 0;
  int retried_at_ = 0;
  std::size_t tries_left_ = 0;
  std::uint64_t effort_limit_ = 0;
};

}  // namespace

std::unique_ptr<Planner> make_reserve_planner(const World& world, Situation& situation,
                                              const PlannerSettings& settings) {
  return std::make_unique<ReservePlanner>(world, situation, settings);
}

}  // namespace gridpath
