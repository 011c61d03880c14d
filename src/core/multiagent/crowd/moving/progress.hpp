#pragma once

#include <array>
#include <cstddef>

#include "multiagent/crowd/state/crowd_state.hpp"
#include "multiagent/crowd/state/unit.hpp"

namespace gridpath::multiagent {

/// Updates a unit's progress after a tick in which it could have moved. A unit that gets no nearer
/// tries a fresh route, then pushing, and then a route that avoids resting units.
void note_progress(const CrowdState& crowd, Unit& unit);

[[nodiscard]] bool is_stalled(const Unit& unit);
/// True if the unit has been stalled for longer than it takes to notice and resolve a jam.
[[nodiscard]] bool is_long_stalled(const Unit& unit);
/// True if new routes and pushing have failed, so that only a joint search can help the unit.
[[nodiscard]] bool is_in_jam(const Unit& unit);

/// This describes a step off a route, and how the route is bent to begin with that step.
struct Bend {
  /// The bent route costs this much more than the old one.
  double loss = 0;
  /// The bent route meets the old one at this index of the old one.
  std::size_t joint = 0;
  /// True if the bent route runs parallel to the old one up to `joint`. Otherwise it rejoins in at
  /// most one step.
  bool runs_beside = false;
};

/// This finds the cost of steps off a route without a search. A step that the route takes later
/// anyway loses nothing if the cells beside the route are free, so units can choose among equal
/// paths.
class RouteBends {
 public:
  RouteBends(const Unit& unit, const Route& route);

  /// Returns the cheapest bend for a step, which must be legal with every door open.
  [[nodiscard]] Bend toward(Direction direction) const;

 private:
  [[nodiscard]] double cost(Point from, Point to) const {
    return from == to ? 0 : unit_->open_door_moves.graph().exact_step_cost(from, to);
  }
  [[nodiscard]] Bend rejoining(Point to) const;
  [[nodiscard]] Bend beside(Direction direction) const;

  const Unit* unit_;
  const Route* route_;
  /// For each direction, this is the index reached by the route's first such step, or 0 if none.
  std::array<std::size_t, 9> first_of_{};
};

/// Makes a route begin at `to`, a neighbour of its first cell. Returns the cost that this adds.
double follow_step(const Unit& unit, Route& route, Point to);

}  // namespace gridpath::multiagent
