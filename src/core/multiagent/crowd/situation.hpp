#pragma once

#include <cstddef>
#include <cstdint>
#include <ranges>
#include <vector>

#include "multiagent/crowd/ground.hpp"
#include "multiagent/crowd/traffic.hpp"
#include "multiagent/crowd/unit.hpp"
#include "multiagent/mapf/dice.hpp"

namespace gridpath::world {

/// All that the parts of a crowd know: the present.
struct Situation {
  Situation(const Grid& grid, Rules given_rules, std::uint64_t seed)
      : rules(given_rules),
        ground(grid, given_rules),
        traffic(grid.extent()),
        places(grid.extent()),
        dice(seed) {}

  Rules rules;
  Ground ground;
  Traffic traffic;
  /// Who has each cell as its `place`.
  Holders places;
  /// By id, with gaps.
  std::vector<Unit> units;
  crowds::Dice dice;
  Tick tick = 0;
  /// Under `repair` and `dstar`, units go round each other and push only when they are jammed.
  bool is_polite = false;
  /// Rises when a unit or an errand changes.
  std::size_t orders = 0;
  /// The room that every route has, so that growing them is rare.
  std::size_t route_room = 64;

  [[nodiscard]] std::size_t version() const { return orders + ground.now().changes().count(); }
  [[nodiscard]] auto free_units() { return std::views::filter(units, &Unit::is_free); }

  [[nodiscard]] bool is_beside_quarry(const Unit& unit) const {
    return unit.is_chaser() && gap_between(unit.area(), units[unit.errand.quarry].area()) == 1;
  }
  [[nodiscard]] bool goes_round_units(const Unit& unit) const {
    return is_polite && tick >= unit.headway.insists_until;
  }
  /// Another unit that rests where this one would stand.
  [[nodiscard]] UnitId resting_at(const Unit& unit, Point cell) const {
    return traffic.standing().find(unit.area_at(cell), [&](UnitId other) {
      return other != unit.id && units[other].is_resting();
    });
  }

  void ask(Unit& unit, Need need, bool is_urgent) const;
  /// Drops its route, and asks for another.
  void start_afresh(Unit& unit) const;
  /// Also drops what it has asked for.
  static void halt(Unit& unit);
  void make_room_for_route(std::size_t cells);

  /// Gives a unit cells that no other has as its place.
  void claim(Unit& unit, Point place);
  void release(Unit& unit);
  /// Its units find their own ways again.
  void disband(Party party);
};

}  // namespace gridpath::world
