#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "formats/queries/mapf_files.hpp"
#include "grid/area.hpp"
#include "grid/grid.hpp"
#include "grid/point.hpp"
#include "grid/rules.hpp"
#include "gridpath/crowd.hpp"

namespace gridpath {

constexpr auto names_of(Pace) { return std::to_array<std::string_view>({"steps", "terrain"}); }

struct UnitSpec {
  std::string name;
  Point at;
  int size = 1;
  std::optional<Point> goal;
  /// This is the index of the unit that this unit chases, if any.
  std::optional<std::size_t> quarry;
  /// A chasing unit sets off when its target is within this distance, or at once if this is unset.
  std::optional<int> range;
  int priority = 0;
  /// The period is the number of ticks that one move takes.
  int period = 1;
  /// True if the unit may stop near its goal, so that units with one goal fill the cells round it.
  bool gathers = false;
};

struct NewGoal {
  std::size_t unit = 0;
  Point goal;
};

/// An event changes cells or a goal. It takes effect before the move from its tick to the next.
struct Event {
  int tick = 0;
  /// The event repeats at this interval in ticks, or happens once if this is 0.
  int every = 0;
  std::vector<Point> close;
  std::vector<Point> open;
  std::optional<NewGoal> new_goal;
  /// These cells become walls, for which no unit waits. Those that close or open are doors.
  std::vector<Point> build;

  [[nodiscard]] bool is_due(int now) const {
    return now == tick || (every > 0 && now > tick && (now - tick) % every == 0);
  }
};

struct World {
  Grid grid;
  /// Each unit's own size replaces the unit size in these rules.
  Rules rules;
  std::vector<UnitSpec> units;
  std::vector<Event> events;
  /// This is the map before the rules' radius and clearance changed `grid`, if they did.
  std::optional<Grid> without_margins;
  Pace pace = Pace::steps;
  /// A lifelong world has tasks. Each unit's goal is then the first cell of its first task.
  std::optional<Tasks> tasks;

  [[nodiscard]] const Grid& map_as_read() const {
    return without_margins ? *without_margins : grid;
  }
  [[nodiscard]] Rules rules_for(int size) const {
    Rules sized = rules;
    sized.unit_size = size;
    return sized;
  }
  /// Returns the map with every cell open that an event opens.
  [[nodiscard]] Grid with_doors_open() const;
  /// Returns the cost of a cell while it is open. A wall that an event opens costs 1.
  [[nodiscard]] double open_cost(Point cell) const {
    return grid.is_free(cell) ? grid.cost(cell) : 1;
  }
};

/// Returns the Manhattan distance between two areas' nearest cells, which is 1 if they touch.
[[nodiscard]] inline int distance_between(Area one, Area other) {
  return std::max({0, one.first.x - other.end.x + 1, other.first.x - one.end.x + 1}) +
         std::max({0, one.first.y - other.end.y + 1, other.first.y - one.end.y + 1});
}

/// Applies `Rules::radius` and `Rules::clearance` to the map, so that they keep units off its walls
/// but not off each other. Throws an `Error` for rules that no planner can honour in this world.
void apply_wall_margins(World& world);

/// Lets every unit that shares its goal with another stop near that goal, by setting `gathers`.
void gather_on_shared_goals(World& world);

/// Throws an `Error` naming a unit or event that is off the map, or a unit that has no room.
void require_playable(const World& world);

}  // namespace gridpath
