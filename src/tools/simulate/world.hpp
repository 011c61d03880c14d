#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "grid/area.hpp"
#include "grid/grid.hpp"
#include "grid/point.hpp"
#include "grid/rules.hpp"

namespace gridpath {

struct UnitSpec {
  std::string name;
  Point at;
  int size = 1;
  std::optional<Point> goal;
  /// The number of the unit that it chases.
  std::optional<std::size_t> quarry;
  /// Without a range, a chaser sets off at once.
  std::optional<int> range;
  int priority = 0;
  /// The ticks that a move takes.
  int period = 1;
  /// It fills the cells nearest to its goals with the others that do.
  bool gathers = false;
};

struct NewGoal {
  std::size_t unit = 0;
  Point goal;
};

/// Takes effect before the move from its tick to the next.
struct Event {
  int tick = 0;
  /// 0 for an event that happens once.
  int every = 0;
  std::vector<Point> close;
  std::vector<Point> open;
  std::optional<NewGoal> new_goal;

  [[nodiscard]] bool is_due(int now) const {
    return now == tick || (every > 0 && now > tick && (now - tick) % every == 0);
  }
};

struct World {
  Grid grid;
  /// Each unit has its own size, in place of the one here.
  Rules rules;
  std::vector<UnitSpec> units;
  std::vector<Event> events;
  /// The map as it was read, if `work_in_rules` has changed `grid`.
  std::optional<Grid> without_margins;

  [[nodiscard]] const Grid& map_as_read() const {
    return without_margins ? *without_margins : grid;
  }
  [[nodiscard]] Rules rules_for(int size) const {
    Rules sized = rules;
    sized.unit_size = size;
    return sized;
  }
  /// What it costs to enter a cell while it is open.
  [[nodiscard]] double open_cost(Point cell) const {
    return grid.is_free(cell) ? grid.cost(cell) : 1;
  }
};

/// The Manhattan distance between the nearest cells of two areas. At 1 they are side by side.
[[nodiscard]] inline int distance_between(Area one, Area other) {
  return std::max({0, one.first.x - other.end.x + 1, other.first.x - one.end.x + 1}) +
         std::max({0, one.first.y - other.end.y + 1, other.first.y - one.end.y + 1});
}

/// Works `Rules::radius` and `Rules::clearance` into the map, so that they keep units off its walls
/// but not off each other. Throws an `Error` for rules that no planner can honour in this world.
void work_in_rules(World& world);

/// Lets each unit that shares its goal with another gather round it.
void gather_on_shared_goals(World& world);

/// Throws an `Error` that names the entry, if a cell lies outside the map or a unit has no room.
void require_playable(const World& world);

}  // namespace gridpath
