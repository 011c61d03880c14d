#pragma once

#include <cstdint>
#include <limits>
#include <numbers>

namespace gridpath {

/// A cell or an offset: x is the column, y the row, and 0,0 the top left.
struct Point {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Point, Point) = default;
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Point operator*(Point a, int times) { return {a.x * times, a.y * times}; }
};

/// A point of the plane, in which cell x,y is the square from x,y to x+1,y+1.
struct PlanePoint {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(PlanePoint, PlanePoint) = default;
};

/// A rectangle of cells.
struct CellRect {
  /// The top left cell.
  Point corner;
  int width = 1;
  int height = 1;
};

/// The cost of a cell that cannot be entered.
inline constexpr double wall = std::numeric_limits<double>::infinity();

enum class Moves : std::uint8_t { four, eight };

/// How many of the two cells beside a diagonal step may be walls: none, one or both.
enum class Corners : std::uint8_t { forbid, one, allow };

/// What a step's length is multiplied by.
enum class StepCost : std::uint8_t {
  enter,    ///< The cost of the cell that it enters.
  mean,     ///< The mean of its two cells.
  touched,  ///< The same, with the free cells beside a diagonal step counted in.
};

/// The cell that sets the price of a large unit's place: its top left, or the dearest under it.
enum class UnitPays : std::uint8_t { corner, max };

/// A cell whose centre is d < `distance` from the nearest wall's costs `cost` * (1 - d /
/// `distance`) more. The map's edge is no wall.
struct Clearance {
  /// Up to 256.
  double distance = 0;
  /// Up to 10,000.
  double cost = 0;

  friend constexpr bool operator==(Clearance, Clearance) = default;
};

/// Where in its cell a path in the plane ends: at the centre, or the top left corner.
enum class Anchor : std::uint8_t { centre, corner };

/// How a unit may move. The defaults are those of the Moving AI benchmarks.
struct Rules {
  Moves moves = Moves::eight;
  Corners corners = Corners::forbid;
  /// The unit is a square of this side, placed by its top left cell.
  int unit_size = 1;
  StepCost step_cost = StepCost::enter;
  UnitPays unit_pays = UnitPays::corner;
  /// The length of a diagonal step, from 1 to 2.
  double diagonal_cost = std::numbers::sqrt2;
  /// Added at each change of direction, whatever its angle. Up to a million.
  double turn_cost = 0;
  /// A cell is a wall too if its centre is less than this from any part of a wall cell. Up to 256.
  double radius = 0;
  /// It is measured from the map's own walls, not from those that `radius` adds.
  Clearance clearance{};
  /// Only algorithms that work in the plane heed it.
  Anchor anchor = Anchor::centre;

  friend constexpr bool operator==(Rules, Rules) = default;
};

/// Whether a field has each cell's cost to the nearest of its sources, or from it.
enum class Flow : std::uint8_t { to, from };

enum class Status : std::uint8_t {
  found,
  no_path,  ///< Proved: there is none.
  start_blocked,
  goal_blocked,
  partial,    ///< The path ends short of the goal.
  gave_up,    ///< There may be a path, but the algorithm did not find it.
  searching,  ///< The budget ran out; the search can be advanced again.
};

}  // namespace gridpath
