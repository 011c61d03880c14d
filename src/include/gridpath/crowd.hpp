#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gridpath/basics.hpp"
#include "gridpath/crowd_plan.hpp"
#include "gridpath/maps.hpp"
#include "gridpath/preparation.hpp"

namespace gridpath {

/// Counts from 0. That of a removed unit is given out again.
using UnitId = std::uint32_t;

struct UnitTraits {
  /// The side of its square; 0 is the rules' `unit_size`.
  int size = 0;
  /// A higher one gets its route first, and has the right of way.
  int priority = 0;
  /// The ticks that a move takes, up to a million.
  int period = 1;
};

enum class UnitStatus : std::uint8_t {
  idle,        ///< It has no reason to move, and others go round it.
  arrived,     ///< On its goal, or on its place in a gathering. It steps aside for others.
  caught,      ///< Edge to edge with its quarry.
  underway,    ///< It follows a route.
  searching,   ///< The budget has not yet reached it, so it heads straight for its goal.
  waiting,     ///< For a door to open, or for another unit to leave its goal or its quarry's side.
  no_way,      ///< Walls or idle units would keep it away even if all doors were open.
  jammed,      ///< The effort to untie its knot is spent. It is tried again after any change.
  deadlocked,  ///< It is proved that the units of its knot cannot all arrive as things are.
};

struct UnitState {
  Point at;
  UnitStatus status = UnitStatus::idle;
  /// The routes that it has been given so far.
  std::size_t routes = 0;
};

/// What is under way that may yet move a unit, from least to most hopeful.
enum class Activity : std::uint8_t { none, retrying, working };

struct TickReport {
  std::uint64_t expanded = 0;
  /// The number of units that moved.
  std::size_t moved = 0;
  Activity activity = Activity::none;
};

struct PlanReport {
  /// `found`; `no_path` if it is proved that not all can arrive as things are; or `gave_up`.
  Status status = Status::gave_up;
  std::int64_t first_solution_ns = 0;
  std::uint64_t expanded = 0;
};

// NOLINTBEGIN(readability-redundant-member-init): lets a caller omit them without a warning.
struct CrowdSettings {
  /// "reserve", "repair", "repair:algorithm=NAME" or "dstar".
  std::string planner = "reserve";
  std::uint64_t seed = 1;
  /// Asked now and then during a step. True ends its searches, as if the budget were spent.
  std::function<bool()> should_stop{};
  /// For a front end whose users know the settings by other names.
  Spelling spell = spell_as_member;
};
// NOLINTEND(readability-redundant-member-init)

/// Units on a map, which the caller moves one tick at a time. No two ever share a cell, swap places
/// or cross. The same calls and seed give the same moves. It belongs to one thread at a time.
class Crowd {
 public:
  static constexpr std::uint64_t no_budget = std::numeric_limits<std::uint64_t>::max();

  /// It takes no turn cost, since every move takes whole ticks.
  explicit Crowd(const GridView& map, Rules rules = {}, CrowdSettings settings = {});
  Crowd(Crowd&&) noexcept;
  Crowd& operator=(Crowd&&) noexcept;
  ~Crowd();

  /// An idle unit. Throws an `Error` if a wall or another unit leaves it no room.
  UnitId add(Point at, UnitTraits traits = {});
  /// Its chasers become idle.
  void remove(UnitId unit);

  /// Of several units with one goal, one arrives and the others wait around it.
  void set_goal(UnitId unit, Point goal);
  /// Units that gather on one goal fill the cells nearest to it, and all arrive.
  void gather(UnitId unit, Point goal);
  /// It stays idle until the quarry is `within` that Manhattan distance, and follows from then on.
  void chase(UnitId unit, UnitId quarry, std::optional<int> within = std::nullopt);
  void stop(UnitId unit);

  /// `wall` closes a cell. One under a unit closes when that has left, and no other may enter it
  /// meanwhile. Rules with a radius or a clearance allow no change.
  void set_cost(Point cell, double cost);
  [[nodiscard]] double cost(Point cell) const;

  /// Moves each unit by at most one cell. All searches together expand at most `budget` nodes, and
  /// carry on in the next step.
  TickReport step(std::uint64_t budget = no_budget);

  /// Never needed. Plans all units' ways to the end, for a smaller sum of costs than steps find by
  /// themselves. They then follow that plan until a goal, a unit or a cell changes. It plans
  /// nothing while a unit has a quarry.
  PlanReport plan_ahead(const CrowdOptions& options = {});

  /// The steps so far.
  [[nodiscard]] std::int64_t tick() const;
  [[nodiscard]] UnitState state(UnitId unit) const;
  /// The cells that it means to pass, from its own on. A planned wait repeats a cell.
  [[nodiscard]] std::vector<Point> route(UnitId unit) const;
  [[nodiscard]] std::optional<UnitId> unit_at(Point cell) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gridpath
