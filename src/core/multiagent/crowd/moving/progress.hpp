#pragma once

#include <array>
#include <cstddef>

#include "multiagent/crowd/state/crowd_state.hpp"
#include "multiagent/crowd/state/unit.hpp"

namespace gridpath::multiagent {

/// Updates a unit's progress after a tick in which it could have moved. A unit that gets no nearer
/// tries a fresh route, then pushing, and then a route that avoids resting units.
void note_progress(const CrowdState& crowd, Unit& unit);

/// True if the crowd is so busy that the unit's lack of progress so far calls for no remedy.
[[nodiscard]] bool is_queueing(const CrowdState& crowd, const Unit& unit);
[[nodiscard]] bool is_stalled(const Unit& unit);
/// True if the unit has been stalled for longer than it takes to notice and resolve a jam.
[[nodiscard]] bool is_long_stalled(const Unit& unit);
/// True if new routes and pushing have failed, so that only a joint search can help the unit.
[[nodiscard]] bool is_in_jam(const Unit& unit);

/// This describes a step off a unit's route, and how the route is altered to begin with that step.
struct Bend {
  /// The route that begins with the sidestep costs this much more than the original route.
  double loss = 0;
  /// After the sidestep, the unit rejoins its original route at this index of that route.
  std::size_t joint = 0;
  /// True if the route after a sidestep runs parallel to the original route until they meet at
  /// index `joint`. Otherwise it rejoins the original in at most one step.
  bool runs_beside = false;
};

/// This finds the extra cost of stepping off a route, without a search. A step in a direction that
/// the route takes later anyway costs nothing extra if the cells beside the route are free.
class RouteBends {
 public:
  RouteBends(const Unit& unit, const Route& route);

  /// Returns the cheapest way to alter the route so that it begins with the step to `to`, which
  /// must be legal with every door open. The loss is `wall` if no step leads back to the route.
  [[nodiscard]] Bend toward(Point to) const;

 private:
  [[nodiscard]] double cost(Point from, Point to) const {
    return from == to ? 0 : route_step_cost(unit_->open_door_moves.graph(), from, to);
  }
  [[nodiscard]] Bend rejoining(Point to) const;
  [[nodiscard]] Bend beside(Point shift) const;

  const Unit* unit_;
  const Route* route_;
  /// For each direction, this is the route's index after its first step that way, or 0 if none. All
  /// are 0 unless the graph is regular.
  std::array<std::size_t, 9> first_of_{};
};

/// Makes a route begin at `to`, a neighbour of its first cell. Returns the cost that this adds, or
/// `wall` if no step leads back to the route, which then holds only `to`.
double follow_step(const Unit& unit, Route& route, Point to);

}  // namespace gridpath::multiagent
