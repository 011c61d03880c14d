#include "gridpath/world/reserve/reserve_planner.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "gridpath/grid/move_graph.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/search/length.hpp"
#include "gridpath/support/random.hpp"
#include "gridpath/world/prices.hpp"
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

/// After these tries in turn come the joint ones, with ever more of the nearest units.
constexpr std::size_t tries_in_turn = 8;
constexpr std::array<std::size_t, 3> joint_crowds{0, 12, std::numeric_limits<std::size_t>::max()};
/// The ticks before a unit that has failed all of them starts again, if anything has changed.
constexpr int retry_pause = 24;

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
        groups_(situation, schedule_, briefing_, worker_, settings.budget),
        random_(settings.seed),
        needs_(situation.units.size()) {}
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
    std::vector<Point> next(needs_.size());
    for (std::size_t unit = 0; unit < next.size(); ++unit) {
      next[unit] = schedule_[unit].at(situation_->tick + 1);
    }
    return next;
  }

  [[nodiscard]] std::span<const Point> plan_of(std::size_t unit) const override {
    return schedule_[unit].from(situation_->tick);
  }

  [[nodiscard]] bool is_busy() const override {
    return !queue_.empty() || schedule_.horizon() > situation_->tick ||
           std::ranges::any_of(needs_, [this](const Need& need) {
             return need.failure && is_worth_retrying(*need.failure);
           });
  }

 private:
  struct Failure {
    /// Of the situation, or for a unit without any route of the terrain.
    std::size_t version = 0;
    bool has_route = true;
    int tick = 0;
  };

  struct Need {
    bool is_queued = false;
    std::size_t tries = 0;
    std::optional<Failure> failure;
  };

  [[nodiscard]] std::size_t changes() const { return situation_->terrain.changes().size(); }

  [[nodiscard]] bool is_worth_retrying(const Failure& failure) const {
    return failure.version != (failure.has_route ? situation_->version : changes());
  }

  /// Whether its itinerary ends on its target.
  [[nodiscard]] bool is_bound(std::size_t unit) const {
    return schedule_[unit].cells.back() == briefing_.target_of(unit);
  }

  void enqueue(std::size_t unit) {
    if (!needs_[unit].is_queued) {
      queue_.push_back(unit);
    }
    needs_[unit] = {.is_queued = true};
  }

  void stop_cut_units() {
    for (const std::size_t unit : schedule_.cut_where_closed()) {
      enqueue(unit);
    }
  }

  std::optional<Worker::Job> next_job() {
    if (briefing_.terrain_changes() != changes()) {
      stop_cut_units();  // The last job planned on the terrain as it was.
    }
    for (const std::size_t unit : briefing_.update()) {
      enqueue(unit);
    }
    if (std::exchange(retried_at_, situation_->tick) != situation_->tick) {
      retry_failures();
    }
    if (!queue_.empty()) {
      return serve_first();
    }
    if (tries_left_ > 0 && worker_.spent() < effort_limit_) {
      --tries_left_;
      return improve(random_.below(needs_.size()));
    }
    return std::nullopt;
  }

  void retry_failures() {
    for (std::size_t unit = 0; unit < needs_.size(); ++unit) {
      const std::optional<Failure> failure = needs_[unit].failure;
      if (failure && is_worth_retrying(*failure) &&
          (!failure->has_route || situation_->tick >= failure->tick + retry_pause)) {
        enqueue(unit);
      }
    }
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

  /// A unit that fails goes to the back of the queue, so none starves.
  Worker::Job serve_first() {
    const std::size_t unit = queue_.front();
    Need& need = needs_[unit];
    const bool is_joint = need.tries >= tries_in_turn;
    const std::vector<Point> route = co_await lone_route(
        unit, is_joint ? schedule_[unit].cells.back() : situation_->units[unit].at);
    bool is_served = false;
    if (!route.empty() && is_joint) {
      is_served = co_await groups_.plan_jointly(joint_group(unit, route), random_);
    } else if (!route.empty()) {
      is_served = co_await groups_.plan_in_turn(turn_group(unit, route), GroupPlanner::Wish::any);
    }
    queue_.pop_front();
    if (is_served) {
      reward(unit);
    } else if (route.empty()) {
      need = {.failure = Failure{briefing_.terrain_changes(), false}};
      situation_->units[unit].has_no_route =
          briefing_.target_of(unit) == situation_->units[unit].target;
    } else if (++need.tries < tries_in_turn + joint_crowds.size()) {
      queue_.push_back(unit);
    } else {
      need = {.failure = Failure{situation_->version, true, situation_->tick}};
    }
    co_return is_served;
  }

  void reward(std::size_t unit) {
    needs_[unit] = {};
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
    const std::size_t tries = needs_[unit].tries;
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

  [[nodiscard]] std::vector<Member> joint_group(std::size_t unit,
                                                std::span<const Point> route) const {
    const std::size_t crowd = joint_crowds[needs_[unit].tries - tries_in_turn];
    Neighbours neighbours(*situation_, schedule_, unit);
    neighbours.add_resting_on(route, [](std::size_t) { return true; });
    neighbours.add_nearest(route.front(), crowd);
    neighbours.add_nearest(route.back(), crowd);
    return members_of(neighbours);
  }

  Worker::Job improve(std::size_t unit) {
    const std::span<const Point> ahead = plan_of(unit);
    if (ahead.size() == 1) {
      co_return false;
    }
    const std::vector<Point> route = co_await lone_route(unit, ahead.front());
    const MoveGraph& graph = briefing_.footing_of(unit).graph();
    if (route.empty() || needs_[unit].failure ||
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
  std::vector<Need> needs_;
  std::deque<std::size_t> queue_;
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
