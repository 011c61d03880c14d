#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "gridpath/grid/point.hpp"
#include "gridpath/world/doors.hpp"
#include "gridpath/world/route_search.hpp"
#include "gridpath/world/situation.hpp"
#include "gridpath/world/worker.hpp"
#include "gridpath/world/world.hpp"

namespace gridpath {

/// What a unit is after, turned into one target at a time for whichever planner.
///
/// Usually that is just its goal. A chaser follows a route to its quarry's side. So does a unit
/// that closed doors leave no way, or that the same door has turned back twice: it walks up to each
/// door of its route and waits there, for twice as long each time that it has waited in vain.
class Errand {
 public:
  Errand(Situation& situation, const Doors& doors, std::size_t unit, const UnitSpec& spec)
      : situation_(&situation),
        doors_(&doors),
        unit_(unit),
        goal_(spec.goal),
        quarry_(spec.quarry),
        range_(spec.range) {}

  [[nodiscard]] std::optional<Point> goal() const { return goal_; }
  [[nodiscard]] std::optional<std::size_t> quarry() const { return quarry_; }
  void set_goal(Point goal);

  /// Whether a unit that has stood still so far has a reason to move.
  [[nodiscard]] bool is_roused() const;
  /// On its goal, or beside its quarry.
  [[nodiscard]] bool is_done() const;
  [[nodiscard]] bool is_waiting_by_choice() const { return waited_ > 0; }

  [[nodiscard]] bool has_found_no_route() const { return has_failed_; }

  /// Once a tick: takes in the planner's reports, and what doors and the quarry have done.
  void review(bool stands_still);
  [[nodiscard]] bool needs_route() const { return needs_route_; }
  Worker::Job seek_route(Worker& worker);
  void set_target();

 private:
  [[nodiscard]] Unit& self() const { return situation_->units[unit_]; }
  [[nodiscard]] std::size_t changes() const { return situation_->terrain.changes().count(); }
  [[nodiscard]] bool is_claimed(Point at) const;

  /// The place of the first step ahead that is not legal now, or the route's size.
  [[nodiscard]] std::size_t first_shut() const;
  [[nodiscard]] RouteWish wish() const;
  [[nodiscard]] std::optional<Point> next_waypoint() const;
  void turned_back_at(Point door);
  void review_doors();
  void review_chase(Point quarry);
  void review_patience();

  Situation* situation_;
  const Doors* doors_;
  std::size_t unit_;
  std::optional<Point> goal_;
  std::optional<std::size_t> quarry_;
  std::optional<int> range_;

  bool needs_route_ = false;
  std::vector<Point> route_;
  std::size_t progress_ = 0;
  bool stops_at_doors_ = false;
  /// The first closed door of the route, when the terrain last changed.
  std::size_t shut_place_ = 0;
  bool has_failed_ = false;
  // What the last search for a route saw.
  std::size_t changes_seen_ = 0;
  std::size_t version_seen_ = 0;
  Point quarry_seen_;

  std::vector<Point> turned_back_;
  bool will_wait_ = false;
  int patience_ = 32;
  int waited_ = 0;
};

}  // namespace gridpath
