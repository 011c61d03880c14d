#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "gridpath/grid/area.hpp"
#include "gridpath/grid/outcome.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/world/footing.hpp"
#include "gridpath/world/stop_request.hpp"
#include "gridpath/world/terrain.hpp"

namespace gridpath {

/// What is under way that may yet move a unit, from least to most hopeful.
enum class Activity : std::uint8_t { none, retrying, working };

struct Unit {
  int size = 1;
  Point at;
  int moved_at = 0;
  /// It does not even step aside.
  bool is_fixed = false;
  /// Its target is just one of the places that would do.
  bool is_chaser = false;
  /// Where the planner is to take it now. Without one it stays unless it is in the way.
  std::optional<Point> target;

  // The planner's reports.
  std::size_t plans_made = 0;
  /// It cannot reach its target, even if no other unit is in the way.
  bool has_no_route = false;
  /// Other units left it no way when it last tried.
  bool is_blocked = false;
  /// The cell of its plan that a closing made unreachable.
  std::optional<Point> cut_at;

  [[nodiscard]] bool is_resting() const { return target.value_or(at) == at; }
  [[nodiscard]] Area area() const { return square_at(at, size); }
};

[[nodiscard]] inline std::vector<Point> cells_of(const std::vector<Unit>& units) {
  std::vector<Point> cells(units.size());
  std::ranges::transform(units, cells.begin(), &Unit::at);
  return cells;
}

[[nodiscard]] inline std::vector<int> sizes_of(const std::vector<Unit>& units) {
  std::vector<int> sizes(units.size());
  std::ranges::transform(units, sizes.begin(), &Unit::size);
  return sizes;
}

/// All that a planner may know: the present, without the events to come.
struct Situation {
  Terrain terrain;
  std::vector<Unit> units;
  int tick = 0;
  /// Rises whenever a unit moves or the terrain changes, so a failure need not be repeated before.
  std::size_t version = 0;
  StopRequest should_stop;

  [[nodiscard]] Footing footing_of(std::size_t unit) const { return {terrain, units[unit].size}; }
};

[[nodiscard]] inline Situation opening_situation(const World& world,
                                                 const StopRequest& should_stop) {
  Situation situation{.terrain = Terrain(world), .should_stop = should_stop};
  for (const UnitSpec& unit : world.units) {
    situation.units.push_back({.size = unit.size, .at = unit.at});
  }
  return situation;
}

}  // namespace gridpath
