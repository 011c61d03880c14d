#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <ranges>
#include <utility>
#include <vector>

#include "multiagent/crowd/state/dynamic_map.hpp"
#include "multiagent/crowd/state/route_flows.hpp"
#include "multiagent/crowd/state/traffic.hpp"
#include "multiagent/crowd/state/unit.hpp"
#include "support/random.hpp"

namespace gridpath::multiagent {

struct CrowdState {
  /// Makes a crowd whose map has no kind of unit yet.
  CrowdState(Extent extent, Rules given_rules, std::uint64_t seed)
      : rules(given_rules),
        traffic(Lattice(extent, given_rules)),
        map(extent, given_rules, traffic),
        places(extent),
        random(seed) {}

  Rules rules;
  Traffic traffic;
  DynamicMap map;
  /// For each cell, this holds the unit that has claimed it to stop on, or `nobody`.
  CellOwners places;
  /// This counts the claims that have been given up.
  std::size_t releases = 0;
  /// Each of these pairs holds a goal, and a cell on or near it that a unit has given up in this
  /// tick.
  std::vector<std::pair<Point, Point>> freed_places;
  /// The units are indexed by `Unit::id`. A removed unit leaves an entry whose `exists()` is false.
  std::vector<Unit> units;
  SplitMix64 random;
  Tick tick = 0;
  /// True if units go round each other and push only when stuck: the planners `repair` and `dstar`.
  bool avoids_pushing = false;
  /// This is set only under the planner `traffic`.
  std::unique_ptr<RouteFlows> flows;
  Pace pace = Pace::steps;
  /// True once a unit has had a period above 1.
  bool has_slow_units = false;
  /// A unit was last given an order at this tick.
  Tick last_order_at = 0;
  /// This rises whenever a unit is added or removed, or gets a new order.
  std::size_t order_changes = 0;
  /// Every unit's route has capacity for this many cells, so that ticks seldom allocate memory.
  std::size_t route_room = 64;

  [[nodiscard]] std::size_t version() const { return order_changes + map.now().changes().count(); }
  [[nodiscard]] auto free_units() { return std::views::filter(units, &Unit::is_free); }

  [[nodiscard]] const Lattice& lattice() const { return traffic.lattice(); }
  /// True if routes follow the traffic, and units keep getting new orders. Standing in a queue is
  /// then no sign of a jam.
  [[nodiscard]] bool is_flowing() const {
    constexpr Tick lull = 64;
    return flows && tick - last_order_at < lull;
  }
  /// Returns how many ticks a legal step takes the unit.
  [[nodiscard]] double duration_of(const Unit& unit, Point to) const {
    return unit.traits.period *
           (pace == Pace::terrain ? route_step_cost(unit.moves.graph(), unit.at, to) : 1);
  }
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

  /// Points the unit's `moves` at the maps, and puts it on its cell.
  void set_down(Unit& unit);
  /// Passes how the crowd differs from a new one without units.
  void archive(Archive& archive);
};

}  // namespace gridpath::multiagent
