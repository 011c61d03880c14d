#pragma once

#include <cstddef>
#include <cstdint>
#include <ranges>
#include <vector>

#include "multiagent/crowd/state/dynamic_map.hpp"
#include "multiagent/crowd/state/traffic.hpp"
#include "multiagent/crowd/state/unit.hpp"
#include "support/random.hpp"

namespace gridpath::multiagent {

struct CrowdState {
  CrowdState(const Grid& grid, Rules given_rules, std::uint64_t seed)
      : rules(given_rules),
        map(grid, given_rules),
        traffic(lattice()),
        places(grid.extent()),
        random(seed) {}

  Rules rules;
  DynamicMap map;
  Traffic traffic;
  /// For each cell, this holds the unit that has claimed it to stop on, or `nobody`.
  CellOwners places;
  /// The units are indexed by `UnitId`. A removed unit leaves an entry whose `exists()` is false.
  std::vector<Unit> units;
  SplitMix64 random;
  Tick tick = 0;
  /// True if units go round each other and push only when stuck: the planners `repair` and `dstar`.
  bool avoids_pushing = false;
  /// This rises whenever a unit is added or removed, or gets a new order.
  std::size_t order_changes = 0;
  /// Every unit's route has capacity for this many cells, so that ticks seldom allocate memory.
  std::size_t route_room = 64;

  [[nodiscard]] std::size_t version() const { return order_changes + map.now().changes().count(); }
  [[nodiscard]] auto free_units() { return std::views::filter(units, &Unit::is_free); }

  [[nodiscard]] const Lattice& lattice() const { return map.now().graph(1).lattice(); }
  /// Returns how many edges lie between the nearest cells of two units.
  [[nodiscard]] int gap(const Unit& one, const Unit& other) const {
    return lattice().is_flat_square() ? gap_between(one.area(), other.area())
                                      : manhattan(lattice().steps_between(one.at, other.at));
  }
  [[nodiscard]] bool is_beside_quarry(const Unit& unit) const {
    return unit.is_chaser() && unit.is_beside(unit.at, units[unit.order.quarry].area());
  }
  [[nodiscard]] bool goes_round_units(const Unit& unit) const {
    return avoids_pushing && tick >= unit.progress.pushes_until;
  }
  /// Returns another unit that rests where `unit` would stand if it were on `cell`, or `nobody`.
  [[nodiscard]] UnitId resting_at(const Unit& unit, Point cell) const {
    return traffic.standing().find(unit.area_at(cell), [&](UnitId other) {
      return other != unit.id && units[other].is_resting();
    });
  }

  void ask(Unit& unit, RouteNeed need, bool is_urgent) const;
  /// Drops the unit's route, and asks for a new one if the unit has somewhere to go.
  void start_afresh(Unit& unit) const;
  /// Drops the unit's route and its request for a route.
  static void halt(Unit& unit);
  void make_room_for_route(std::size_t cells);

  /// Reserves `place` as the cell where the unit will stop. It must overlap no other unit's claim.
  void claim(Unit& unit, Point place);
  void release(Unit& unit);
  /// Ends a group's joint plan, so that each member asks for a route of its own.
  void disband(GroupId group);
};

}  // namespace gridpath::multiagent
