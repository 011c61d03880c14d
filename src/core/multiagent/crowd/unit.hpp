#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>

#include "gridpath/crowd.hpp"
#include "multiagent/crowd/footing.hpp"
#include "multiagent/crowd/ground.hpp"
#include "multiagent/crowd/route.hpp"

namespace gridpath::world {

/// The Manhattan distance between the nearest cells of two areas. At 1 they are side by side.
[[nodiscard]] inline int gap_between(Area one, Area other) {
  const auto gap = [](int first, int end, int other_first, int other_end) {
    return std::max({0, first - other_end + 1, other_first - end + 1});
  };
  return gap(one.first.x, one.end.x, other.first.x, other.end.x) +
         gap(one.first.y, one.end.y, other.first.y, other.end.y);
}

/// What a unit was told to do.
struct Errand {
  std::optional<Point> goal;
  bool gathers = false;
  UnitId quarry = nobody;
  /// Until the quarry has come so near.
  std::optional<int> within;

  friend bool operator==(const Errand&, const Errand&) = default;
};

/// What a unit asks of a search, from least to most.
enum class Need : std::uint8_t {
  none,
  better_route,  ///< It keeps its own unless the new one is better.
  way_round,     ///< Round the units that block it, if there is one.
  new_route,
};

/// What a unit has learned of doors on its present errand.
struct DoorMemory {
  /// The steps of its route from the first that is closed on, or 0.
  std::size_t shut_steps = 0;
  std::array<Point, 16> turned_back_at{};
  std::size_t turn_backs = 0;
  /// It keeps to its route, and waits at its doors.
  bool is_committed = false;
  /// It has committed to a way round other units, and is not lured back by a door that opens.
  bool keeps_way_round = false;
  Tick patience = 32;
  Tick waited = 0;
};

enum class KnotVerdict : std::uint8_t { none, jammed, deadlocked };

/// Each defeat allows a knot's search more room and effort, and doubles the pause before the next.
/// After so many, only a change brings another try.
inline constexpr int most_defeats = 4;

/// How a unit is getting on with its present errand.
struct Headway {
  std::size_t fewest_steps = std::numeric_limits<std::size_t>::max();
  Tick gained_at = -1000;
  /// Grows with each tick that brings it no nearer than it has been, and shrinks at rest.
  int stall = 0;
  /// The ticks since it was last at rest, by which it gets the right of way.
  Tick age = 0;
  /// It did not get its first wish in the last tick.
  bool was_hindered = false;
  /// The steps aside since its route was made.
  std::size_t strays = 0;
  std::optional<Point> tried_detour_at;
  /// Until then its routes keep off units that are at rest.
  Tick wary_until = 0;
  bool has_been_wary = false;
  /// Until then it pushes, even under a planner that does not.
  Tick insists_until = 0;

  int knot_level = 0;
  int defeats = 0;
  KnotVerdict verdict = KnotVerdict::none;
  Tick next_knot_at = 0;
  /// The situation's, at its last defeat.
  std::size_t defeat_version = 0;
};

/// The searches for a unit's routes on its present errand.
struct Request {
  Need need = Need::none;
  bool is_urgent = false;
  Tick since = 0;
  /// Since its last search a door has opened, or it has come beside one, so no part of its route is
  /// sure to be the best.
  bool saw_opening = false;
  /// It has no route to follow until it is served.
  bool is_lost = false;
  /// The changes of the hopeful terrain, when that had no route.
  std::optional<std::size_t> hopeless_at;
  /// Its quarry had no free side.
  bool is_crowded_out = false;
  Point quarry_seen;
  /// To its quarry, since it last caught that.
  int least_gap = std::numeric_limits<int>::max();
  /// It stands still for a quarry that is chasing it too.
  bool lets_come = false;
  Tick pause_until = 0;
  Tick pause = 4;
};

/// Units whose routes give a cell for each tick, and which move or wait together.
using Party = std::uint64_t;
inline constexpr Party no_party = 0;

struct Unit {
  UnitId id = nobody;
  UnitTraits traits;
  Footing footing;
  /// With every door open.
  Footing hopeful;
  Point at;
  /// The first tick in which it may move again.
  Tick ready_at = 0;
  /// Its cells are barred, since it is idle.
  bool is_fixed = false;

  Errand errand;
  /// Its goal, or a cell near that if another has the goal.
  std::optional<Point> place;
  Route route;
  std::size_t routes = 0;
  /// Rises when a search for it that is under way becomes useless.
  std::size_t epoch = 0;
  Party party = no_party;
  Request request;
  DoorMemory doors;
  Headway headway;

  [[nodiscard]] bool exists() const { return id != nobody; }
  [[nodiscard]] bool is_chaser() const { return errand.quarry != nobody; }
  [[nodiscard]] bool is_idle() const { return !errand.goal && (!is_chaser() || errand.within); }
  /// It finds its own way.
  [[nodiscard]] bool is_free() const { return exists() && !is_idle() && party == no_party; }
  [[nodiscard]] bool is_resting() const { return route.steps() == 0 && !request.is_lost; }
  [[nodiscard]] bool is_shut_out() const { return doors.shut_steps > 0; }
  /// The steps of its route that it can take before a closed door.
  [[nodiscard]] std::size_t open_steps() const { return route.steps() - doors.shut_steps; }
  [[nodiscard]] Area area() const { return area_at(at); }
  [[nodiscard]] Area area_at(Point cell) const { return square_at(cell, traits.size); }

  /// Brings `shut_steps` up to date.
  void find_shut_step() {
    std::size_t open = 0;
    while (open < route.steps() && footing.allows(route[open], route[open + 1])) {
      ++open;
    }
    doors.shut_steps = route.steps() - open;
  }

  /// Of its route, with every door open.
  [[nodiscard]] double route_cost() const {
    if (!hopeful.graph().has_costs()) {
      const auto diagonals = static_cast<double>(route.diagonal_steps());
      return static_cast<double>(route.steps()) +
             (diagonals * (hopeful.graph().exact_length_of(north_east) - 1));
    }
    double cost = 0;
    for (std::size_t step = 0; step < route.steps(); ++step) {
      cost += hopeful.graph().exact_step_cost(route[step], route[step + 1]);
    }
    return cost;
  }
};

}  // namespace gridpath::world
