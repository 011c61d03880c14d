#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <ranges>
#include <span>
#include <vector>

#include "grid/point.hpp"
#include "gridpath/crowd.hpp"
#include "multiagent/crowd/state/dynamic_map.hpp"
#include "multiagent/crowd/state/fixed_point_costs.hpp"

namespace gridpath::multiagent {

/// A route lists the cells that a unit has yet to pass. Index 0 is the unit's own cell.
class Route {
 public:
  [[nodiscard]] std::size_t steps() const { return last_first_.size() - 1; }
  [[nodiscard]] Point operator[](std::size_t index) const { return last_first_[steps() - index]; }
  /// Returns the cell after the first step, or the unit's own cell if the route has no steps.
  [[nodiscard]] Point next() const { return (*this)[std::min<std::size_t>(1, steps())]; }
  [[nodiscard]] Point end() const { return last_first_.front(); }
  [[nodiscard]] std::size_t diagonal_steps() const {
    unsigned count = 0;
    for (std::size_t index = 1; index < last_first_.size(); ++index) {
      const PackedPoint one = last_first_[index - 1];
      const PackedPoint other = last_first_[index];
      count += (one.x ^ other.x) & (one.y ^ other.y) & 1;
    }
    return count;
  }
  [[nodiscard]] std::vector<Point> cells() const {
    return {last_first_.rbegin(), last_first_.rend()};
  }
  [[nodiscard]] std::span<const PackedPoint> last_first() const { return last_first_; }

  void archive(Archive& archive) { archive(last_first_); }
  void reserve(std::size_t cells) { last_first_.reserve(cells); }
  void reset(Point at) { last_first_.assign(1, pack(at)); }
  void assign(const auto& path) {
    last_first_.clear();
    for (const Point cell : path | std::views::reverse) {
      prepend(cell);
    }
  }
  void set(std::size_t index, Point cell) { last_first_[steps() - index] = pack(cell); }
  void drop_first(std::size_t count) { last_first_.resize(last_first_.size() - count); }
  void keep_steps(std::size_t count) {
    last_first_.erase(last_first_.begin(),
                      last_first_.end() - static_cast<std::ptrdiff_t>(count + 1));
  }
  void prepend(Point cell) { last_first_.push_back(pack(cell)); }

 private:
  std::vector<PackedPoint> last_first_{PackedPoint{}};
};

/// Returns the Manhattan distance between the nearest cells of two areas: 1 if they share an edge.
[[nodiscard]] inline int gap_between(Area one, Area other) {
  const auto gap = [](int first, int end, int other_first, int other_end) {
    return std::max({0, first - other_end + 1, other_first - end + 1});
  };
  return gap(one.first.x, one.end.x, other.first.x, other.end.x) +
         gap(one.first.y, one.end.y, other.first.y, other.end.y);
}

/// An order tells a unit to go to a goal, to gather round one, or to chase a unit (its quarry).
struct Order {
  std::optional<Point> goal;
  bool gathers = false;
  UnitId quarry = nobody;
  /// If this is set, a chasing unit stays idle until the unit it chases is within this distance.
  std::optional<int> within;

  friend bool operator==(const Order&, const Order&) = default;
  void archive(Archive& archive) { archive(goal, gathers, quarry, within); }
};

/// These are the kinds of route request. A kind listed later overrides a pending earlier kind.
enum class RouteNeed : std::uint8_t {
  none,
  better_route,  ///< The unit keeps its route unless the new one is better.
  way_round,     ///< The unit wants a route round the units that block it, if there is one.
  new_route,
};

/// This holds what a unit has learned about doors under its current order.
struct DoorMemory {
  /// This counts the route's steps from the first blocked one to the end, or is 0 if all are open.
  std::size_t shut_steps = 0;
  std::array<Point, 16> turned_back_at{};
  std::size_t turn_backs = 0;
  /// True if the unit keeps to its route and waits at closed doors instead of turning back.
  bool is_committed = false;
  /// True if the unit keeps to its detour round other units, even when a door opens elsewhere.
  bool keeps_way_round = false;
  Tick patience = 32;
  Tick waited = 0;

  void archive(Archive& archive) {
    archive(shut_steps, turned_back_at, turn_backs, is_committed, keeps_way_round, patience,
            waited);
  }
};

enum class JamVerdict : std::uint8_t { none, jammed, deadlocked };

/// Each failure to resolve a jam gives the next search more cells and effort, and doubles the pause
/// before it. After this many, the jam is retried only when the map or an order changes.
inline constexpr int most_failures = 4;

struct Progress {
  std::size_t fewest_steps = std::numeric_limits<std::size_t>::max();
  Tick gained_at = -1000;
  /// This counts ticks in which the unit is stuck. Getting nearer resets it, and resting lowers it.
  int stall = 0;
  /// This counts the ticks since the unit last rested. A higher count gives the right of way.
  Tick age = 0;
  /// True if other units kept this one from its preferred cell when it last had a chance to move.
  bool was_hindered = false;
  /// This counts the steps off the route that have added to its cost since it was found.
  std::size_t steps_aside = 0;
  std::optional<Point> tried_detour_at;
  Tick avoids_resting_until = 0;
  bool has_avoided_resting = false;
  /// Until this tick the unit pushes others, even under a planner that goes round them.
  Tick pushes_until = 0;

  int jam_level = 0;
  int failures = 0;
  JamVerdict verdict = JamVerdict::none;
  Tick next_jam_search_at = 0;
  /// This is the count of map and order changes when a search last failed to free the unit from a
  /// jam. A different count allows a retry.
  std::size_t failure_version = 0;

  void archive(Archive& archive) {
    archive(fewest_steps, gained_at, stall, age, was_hindered, steps_aside, tried_detour_at,
            avoids_resting_until, has_avoided_resting, pushes_until, jam_level, failures, verdict,
            next_jam_search_at, failure_version);
  }
};

/// This holds the state of a unit's requests for routes under its current order.
struct Request {
  RouteNeed need = RouteNeed::none;
  bool is_urgent = false;
  Tick since = 0;
  /// True if, since the unit's last search, a door has opened or the unit has come beside one. Then
  /// no part of its route is sure to be the best.
  bool saw_opening = false;
  /// True if the unit has no route to follow until its request is served.
  bool needs_route = false;
  /// The unit got its route at this tick.
  Tick routed_at = 0;
  /// If the goal is unreachable even with all doors open, this is the count of openings in the
  /// open-door map when that was found. A different count prompts a new search.
  std::optional<std::size_t> unreachable_at;
  /// If the goal is unreachable, the unit heads for this cell, which is the nearest that is not.
  std::optional<Point> nearest;
  /// True if the next search should find out whether the goal can be reached by now.
  bool tries_goal = false;
  /// True if the last search found no free cell beside the unit that this one chases.
  bool is_crowded_out = false;
  Point quarry_seen;
  /// This is the least distance to the chased unit since this unit last caught it.
  int least_gap = std::numeric_limits<int>::max();
  /// True if the unit stands still, because the unit that it chases is coming to chase it too.
  bool lets_come = false;
  Tick pause_until = 0;
  Tick pause = 4;

  void archive(Archive& archive) {
    archive(need, is_urgent, since, saw_opening, needs_route, routed_at, unreachable_at, nearest,
            tries_goal, is_crowded_out, quarry_seen, least_gap, lets_come, pause_until, pause);
  }
};

/// A group is a set of units that follow one joint plan. Their routes have a cell for each tick,
/// and they all move or all wait.
using GroupId = std::uint64_t;
inline constexpr GroupId no_group = 0;

struct Unit {
  /// This is the unit's index in `CrowdState::units`, which a later unit may take over.
  UnitId id = nobody;
  /// The crowd's user knows the unit by this number, which no other unit ever has.
  UnitId number = nobody;
  UnitTraits traits;
  UnitMoves moves;
  UnitMoves open_door_moves;
  Point at;
  /// The unit's last move ended at this time, in ticks. It is whole unless moves take their cost.
  double moved_until = 0;
  /// The unit's next move takes this many ticks, and may not be made before `ready_at`.
  Tick period = 1;
  Tick ready_at = 0;
  /// True if the map marks this unit's cells as impassable, because the unit has no active order.
  bool is_fixed = false;

  Order order;
  Tick ordered_at = 0;
  /// The unit was last sent to this goal, which lies close to that of `order`. It replaces that as
  /// soon as the unit has a route to follow meanwhile.
  std::optional<Point> next_goal;
  /// This is the cell where the unit will stop: its goal, or one nearby if another unit has that.
  std::optional<Point> place;
  Route route;
  std::size_t routes = 0;
  /// This counter rises whenever a route search in progress for this unit becomes outdated.
  std::size_t epoch = 0;
  GroupId group = no_group;
  Request request;
  DoorMemory doors;
  Progress progress;

  void archive(Archive& archive) {
    archive(id, number, traits, at, moved_until, period, ready_at, is_fixed, order, ordered_at,
            next_goal, place, route, routes, epoch, group, request, doors, progress);
  }

  /// Returns the order that the unit was last given.
  [[nodiscard]] Order latest_order() const {
    return next_goal ? Order{next_goal, order.gathers} : order;
  }
  /// Returns the cell on or near which a unit that has a goal is to stop.
  [[nodiscard]] Point aim() const { return request.nearest.value_or(order.goal.value_or(at)); }
  [[nodiscard]] Point destination() const { return place ? *place : aim(); }
  /// True if the unit has found no cell to go to, and waits for the map to change.
  [[nodiscard]] bool has_given_up() const {
    return request.unreachable_at && !place && is_resting();
  }
  /// True if the unit has taken a step since it got its order.
  [[nodiscard]] bool has_set_off() const { return moved_until > static_cast<double>(ordered_at); }
  [[nodiscard]] Body body() const { return {traits.kind, traits.size}; }
  [[nodiscard]] bool exists() const { return id != nobody; }
  [[nodiscard]] bool is_chaser() const { return order.quarry != nobody; }
  [[nodiscard]] bool is_idle() const { return !order.goal && (!is_chaser() || order.within); }
  /// True if the unit has an order to carry out and follows no group's plan.
  [[nodiscard]] bool is_free() const { return exists() && !is_idle() && group == no_group; }
  [[nodiscard]] bool is_resting() const { return route.steps() == 0 && !request.needs_route; }
  [[nodiscard]] bool is_shut_out() const { return doors.shut_steps > 0; }
  /// Returns the number of steps that the unit can take along its route before a closed door.
  [[nodiscard]] std::size_t open_steps() const { return route.steps() - doors.shut_steps; }
  /// True if the first blocked step of the route would be blocked with every door open too.
  [[nodiscard]] bool is_walled_off() const {
    return is_shut_out() && !open_door_moves.allows(route[open_steps()], route[open_steps() + 1]);
  }
  [[nodiscard]] Area area() const { return area_at(at); }
  [[nodiscard]] Area area_at(Point cell) const { return square_at(cell, traits.size); }

  /// True if the unit, on `cell`, would share an edge with the area that no link closes, or stand
  /// at a link into it.
  [[nodiscard]] bool is_beside(Point cell, Area other) const {
    const MoveGraph& graph = open_door_moves.graph();
    if (graph.is_regular()) {
      return gap_between(area_at(cell), other) == 1;
    }
    const std::optional<Step> into = graph.step_between(cell, other.first);
    return into && !(into->heading && graph.lattice().is_corner_step(*into->heading));
  }

  /// True if the two may exchange the cells where they will stop, as either would do for both.
  [[nodiscard]] bool can_trade_places(const Unit& other) const {
    return place && other.place && order == other.order && traits.size == 1 &&
           body() == other.body() && other.is_free() && route.end() == place &&
           request.unreachable_at.has_value() == other.request.unreachable_at.has_value() &&
           (order.gathers || traits.priority == other.traits.priority);
  }

  /// True if the unit should go round the other, which rests or is slower, and not push it aside.
  [[nodiscard]] bool goes_round(const Unit& other) const {
    return other.id != id && (other.is_resting() || other.traits.period > traits.period) &&
           !(can_trade_places(other) && (order.gathers || other.place != order.goal));
  }

  /// Returns the first tick in which the unit may make a move that takes this long.
  [[nodiscard]] Tick ready_for(double ticks) const {
    return static_cast<Tick>(std::ceil(moved_until + ticks - 1e-7)) - 1;
  }

  /// Recounts `doors.shut_steps`: the steps of the route from the first blocked one to the end.
  void find_shut_step() {
    std::size_t open = 0;
    while (open < route.steps() && moves.allows(route[open], route[open + 1])) {
      ++open;
    }
    doors.shut_steps = route.steps() - open;
  }

  /// Returns the cost of the unit's route with every door open.
  [[nodiscard]] double route_cost() const {
    if (!open_door_moves.graph().has_costs()) {
      const auto diagonals = static_cast<double>(route.diagonal_steps());
      return static_cast<double>(route.steps()) +
             (diagonals * (open_door_moves.graph().exact_length_of(north_east) - 1));
    }
    double cost = 0;
    for (std::size_t step = 0; step < route.steps(); ++step) {
      cost += route_step_cost(open_door_moves.graph(), route[step], route[step + 1]);
    }
    return cost;
  }
};

}  // namespace gridpath::multiagent
