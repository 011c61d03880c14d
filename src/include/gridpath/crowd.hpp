#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gridpath/basics.hpp"
#include "gridpath/crowd_plan.hpp"
#include "gridpath/links.hpp"
#include "gridpath/maps.hpp"
#include "gridpath/preparation.hpp"

namespace gridpath {

/// Units are numbered from 0 in the order in which they are added. No number is given out twice.
using UnitId = std::uint32_t;
/// Each kind of unit has its own costs for the cells. Kind 0 has those that the crowd was made
/// with.
using UnitKind = std::uint32_t;

/// This says how long a unit's move takes.
enum class Pace : std::uint8_t {
  steps,    ///< Every move takes the unit's period.
  terrain,  ///< A move takes its cost times the unit's period, and at least one tick.
};

/// These are the properties in which the units of one crowd may differ.
struct UnitTraits {
  /// The unit is a square with this side. 0 stands for `Rules::unit_size`.
  int size = 0;
  /// A unit with a higher priority gets its route first, and has the right of way.
  int priority = 0;
  /// Each move of the unit takes this many ticks, from 1 to a million.
  int period = 1;
  /// This is 0, or a kind that `Crowd::add_kind` has returned.
  UnitKind kind = 0;
};

/// This says what a unit is doing, or why it is not moving.
enum class UnitStatus : std::uint8_t {
  idle,        ///< The unit has no reason to move, and others go round it.
  arrived,     ///< The unit is on its goal or its place in a gathering, but yields to others.
  caught,      ///< The unit stands edge to edge with the unit that it chases.
  underway,    ///< The unit follows a route.
  searching,   ///< The unit's search still waits for budget, so it heads straight for its goal.
  waiting,     ///< The unit waits for a door to open, or for room at its goal or quarry.
  no_way,      ///< Walls or idle units bar the unit's way, and it has come as near as it can.
  jammed,      ///< The planner gave up on units that block each other, until anything changes.
  deadlocked,  ///< It is proved that the units that block each other cannot all arrive.
};

/// This holds a unit's top left cell and what the unit is doing.
struct UnitState {
  Point at;
  UnitStatus status = UnitStatus::idle;
  /// This counts the routes that the unit has been given so far.
  std::size_t routes = 0;
};

/// This says what a crowd's planning is doing: nothing (`none`), repeating attempts that have
/// failed and seldom move a unit (`retrying`), or making a new attempt (`working`).
enum class Activity : std::uint8_t { none, retrying, working };

/// This says what one call of `Crowd::step` did.
struct TickReport {
  /// This counts the nodes that all searches expanded in the step.
  std::uint64_t expanded = 0;
  /// This counts the units that moved.
  std::size_t moved = 0;
  Activity activity = Activity::none;
};

/// This says what `Crowd::plan_ahead` did.
struct PlanReport {
  /// The status is `found`, `gave_up`, or `no_path` if it is proved that not all units can arrive.
  Status status = Status::gave_up;
  /// The first complete plan was found after this many nanoseconds.
  std::int64_t first_solution_ns = 0;
  /// This counts the nodes that the planning expanded.
  std::uint64_t expanded = 0;
};

// NOLINTBEGIN(readability-redundant-member-init): lets a caller omit them without a warning.
/// These settings say how a `Crowd` plans.
struct CrowdSettings {
  /// This names how units find routes and avoid each other: "reserve", "traffic", "repair",
  /// "repair:algorithm=NAME" or "dstar". docs/worlds.md compares them.
  std::string planner = "reserve";
  /// The seed decides how ties are broken.
  std::uint64_t seed = 1;
  /// A step calls this now and then. If it returns true, the step's searches pause as if the budget
  /// were spent.
  std::function<bool()> should_stop{};
  /// This formats the names of settings in error messages, for a front end that renames them.
  Spelling spell = spell_as_member;
};
// NOLINTEND(readability-redundant-member-init)

/// A crowd is a set of units on a map, which the caller moves one tick at a time. No two units ever
/// share a cell, swap places or cross. The same calls and seed give the same moves. A crowd belongs
/// to one thread at a time.
///
/// A call throws an `Error` if it names a unit that does not exist. A call that changes the crowd
/// also throws one for a cell outside the map.
class Crowd {
 public:
  /// This budget lets a step expand any number of nodes.
  static constexpr std::uint64_t no_budget = std::numeric_limits<std::uint64_t>::max();

  /// Copies the map. Throws an `Error` if the map, the rules or the planner are invalid, or if the
  /// rules have a turn cost, since every move takes whole ticks.
  explicit Crowd(const GridView& map, Rules rules = {}, CrowdSettings settings = {});
  Crowd(Crowd&&) noexcept;
  Crowd& operator=(Crowd&&) noexcept;
  ~Crowd();

  /// Adds a kind of unit with its own costs and walls, and returns its number. Copies the map.
  /// Throws an `Error` if that is invalid or has another size than the crowd's, or if there are 256
  /// kinds.
  UnitKind add_kind(const GridView& costs);
  /// Sets how long moves take from now on. The default is `Pace::steps`.
  void set_pace(Pace pace);

  /// Adds an idle unit and returns its number. Throws an `Error` if a trait is out of range, or if
  /// a wall or another unit leaves no room at `at`.
  UnitId add(Point at, UnitTraits traits = {});
  /// Removes the unit. Units that were chasing it become idle.
  void remove(UnitId unit);

  /// Sends the unit to a cell. If several units have one goal, one arrives and the others wait
  /// around it. A unit that cannot reach its goal walks as near as it can. Giving a unit the order
  /// that it has already changes nothing.
  void set_goal(UnitId unit, Point goal);
  /// Sends the unit to or near a cell. Units that gather on one goal fill the cells nearest to it,
  /// and all arrive.
  void gather(UnitId unit, Point goal);
  /// Makes `unit` follow `quarry`. If `within` is given, the unit stays idle until the quarry first
  /// comes within that Manhattan distance. Throws an `Error` if the two units are the same, or if
  /// `within` is negative.
  void chase(UnitId unit, UnitId quarry, std::optional<int> within = std::nullopt);
  /// Makes the unit idle.
  void stop(UnitId unit);

  /// Changes a cell's cost for one kind of unit, or for all. No unit waits for a `wall` to go away.
  /// A cell under a unit becomes a wall once the unit has left, and no other may enter it
  /// meanwhile. Throws an `Error` if the cost or the kind is invalid, or if the rules have a radius
  /// or a clearance.
  void set_cost(Point cell, double cost, std::optional<UnitKind> kind = std::nullopt);
  /// Makes the cell a door, and opens or closes it. A closed door is a wall to all kinds, but units
  /// that have no other way wait for it to open. An open one has the cell's cost, or 1 if the cell
  /// was a wall to all kinds. Making the cell such a wall ends the door. Throws as `set_cost` does.
  void set_door(Point cell, bool is_open);
  /// Adds or replaces a link, or removes it, as a `Pathfinder` does. Units whose routes it cuts
  /// look for others, and do not wait for it to open. Throws an `Error` if the link is invalid, or
  /// unless `Rules::links` was set, if only to an empty `Links`.
  void set_link(const Link& link);
  void remove_link(Point from, Point to, bool both = false);
  /// These two return the size of the map.
  [[nodiscard]] int width() const;
  [[nodiscard]] int height() const;
  /// Returns a cell's current cost for a kind of unit, or `wall` outside the map.
  [[nodiscard]] double cost(Point cell, UnitKind kind = 0) const;

  /// Plays one tick, in which each unit takes at most one step, which may be a link. All searches
  /// together expand at most `budget` nodes, and carry on in the next step.
  TickReport step(std::uint64_t budget = no_budget);
  /// Plays one tick, whose searches also pause so that the call takes about `time`. Moving the
  /// units and a little searching are done even if they take longer. The moves then depend on the
  /// clock.
  TickReport step(std::chrono::nanoseconds time, std::uint64_t budget = no_budget);

  /// Plans every unit's whole path, for a smaller sum of costs than `step` finds by itself. The
  /// call is optional. The units follow the plan until a goal, a unit or a cell changes. Nothing is
  /// planned while any unit chases another.
  PlanReport plan_ahead(const CrowdOptions& options = {});

  /// Returns the number of ticks played so far, one for each call of `step`.
  [[nodiscard]] std::int64_t tick() const;
  /// Returns where the unit is and what it is doing.
  [[nodiscard]] UnitState state(UnitId unit) const;
  /// Returns the cells that the unit means to pass, starting with its own. A planned wait repeats a
  /// cell.
  [[nodiscard]] std::vector<Point> route(UnitId unit) const;
  /// Returns the numbers of all units, in rising order.
  [[nodiscard]] std::vector<UnitId> units() const;
  /// Returns the unit that covers the cell, if any.
  [[nodiscard]] std::optional<UnitId> unit_at(Point cell) const;

  /// Returns the whole crowd as bytes: its maps, rules, units, routes and half-done searches.
  [[nodiscard]] std::vector<std::byte> save() const;
  /// Returns the crowd that was saved, which goes on exactly as that would. Bytes from another
  /// release give the same maps, units and orders, and the units find their routes again. Of the
  /// settings, only `should_stop` and `spell` apply. Throws an `Error` if the bytes are damaged.
  [[nodiscard]] static Crowd restore(std::span<const std::byte> saved, CrowdSettings settings = {});

 private:
  struct State;
  explicit Crowd(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace gridpath
