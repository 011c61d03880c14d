#pragma once

#include <cstdint>
#include <limits>
#include <numbers>

namespace gridpath {

/// A point is a cell or an offset: x is the column, y is the row, and 0,0 is the top left cell.
struct Point {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Point, Point) = default;
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Point operator*(Point a, int times) { return {a.x * times, a.y * times}; }
};

/// This is a point of the plane, in which cell x,y is the square from x,y to x+1,y+1.
struct PlanePoint {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(PlanePoint, PlanePoint) = default;
};

/// This is a rectangle of cells, which extends right and down from its top left cell, `corner`.
struct CellRect {
  Point corner;
  int width = 1;
  int height = 1;
};

/// This is the cost of a cell that cannot be entered, and of a path that does not exist.
inline constexpr double wall = std::numeric_limits<double>::infinity();

/// A unit steps to the 4 cells that share an edge with its own, or to the 4 diagonal ones too.
enum class Moves : std::uint8_t { four, eight };

/// This says how many of the two cells beside a diagonal step may be walls: none, one or both.
enum class Corners : std::uint8_t { forbid, one, allow };

/// This says which cells' costs a step pays for each unit of its length.
enum class StepCost : std::uint8_t {
  enter,    ///< A step pays the cost of the cell that it enters.
  mean,     ///< A step pays the mean cost of its two cells.
  touched,  ///< A step pays the mean of its two cells and the free cells beside a diagonal.
};

/// A unit larger than one cell pays the cost of its top left cell, or the highest cost under it.
enum class UnitPays : std::uint8_t { corner, max };

/// A clearance makes cells near walls cost more. If a cell's centre is d < `distance` from the
/// nearest wall's centre, it costs `cost` * (1 - d / `distance`) more. The map's edge is not a
/// wall.
struct Clearance {
  /// Cells this far or farther from a wall cost nothing extra. It is in cells, from 0 to 256.
  double distance = 0;
  /// This is the extra cost at distance 0 from a wall, from 0 to 10,000. It falls off linearly.
  double cost = 0;

  friend constexpr bool operator==(Clearance, Clearance) = default;
};

/// An "anyangle" path starts and ends at the centre of a cell, or at its top left corner.
enum class Anchor : std::uint8_t { centre, corner };

class Elevation;

/// A step costs this much more for each unit of height that it gains or loses: from 0 to 10,000.
struct Climb {
  double up = 0;
  double down = 0;

  friend constexpr bool operator==(Climb, Climb) = default;
};

/// This chooses a formula that makes costs the seconds that a walker needs. Heights and the cell
/// size are then in metres.
enum class Walk : std::uint8_t {
  none,  ///< Costs stay lengths, times the terrain's cost.
  /// A step takes its level length times its terrain's cost, over a speed of
  /// 6 * exp(-3.5 * |slope + 0.05|) km/h.
  tobler,
  /// A step takes as long as under GRASS's r.walk with its defaults, with the terrain's cost as the
  /// friction. As there, `StepCost::enter` counts as `StepCost::mean`.
  langmuir,
};

/// A limit on slopes that is this high allows any slope.
inline constexpr double no_slope_limit = 1e6;

/// No step may be steeper than this uphill or downhill, as rise over run.
struct MaxSlope {
  double up = no_slope_limit;
  double down = no_slope_limit;

  friend constexpr bool operator==(MaxSlope, MaxSlope) = default;
};

class Links;

/// This says what shape the cells have. Under `odd_r` the odd rows lie half a cell to the right,
/// and under `odd_q` the odd columns half a cell down; the `even` ones shift the other rows or
/// columns. Points are still columns and rows (offset coordinates).
enum class Topology : std::uint8_t {
  square,
  /// In these four, the cells are hexagons. Each of the six steps has length 1, whatever the rules
  /// for moves, corners and diagonals say.
  odd_r,
  even_r,
  odd_q,
  even_q,
  /// In these four, the cells are diamonds, as on Tiled's staggered maps. They follow the rules for
  /// squares: a step across an edge is straight, and one across a corner is diagonal.
  staggered_odd_r,
  staggered_even_r,
  staggered_odd_q,
  staggered_even_q,
};

/// This says which opposite edges of the map meet: left and right (`x`), top and bottom, or both.
enum class Wrap : std::uint8_t { none, x, y, xy };

/// These are the latitudes of a map's top and bottom edge, in degrees. If they are equal, as they
/// are by default, the map is flat.
struct Latitudes {
  double north = 0;
  double south = 0;

  friend constexpr bool operator==(Latitudes, Latitudes) = default;
};

/// The rules say how a unit may move. The defaults are those of the Moving AI benchmarks.
struct Rules {
  Moves moves = Moves::eight;
  Corners corners = Corners::forbid;
  /// The unit is a square with this side, and its position is that of its top left cell.
  int unit_size = 1;
  StepCost step_cost = StepCost::enter;
  UnitPays unit_pays = UnitPays::corner;
  /// This is the length of a diagonal step, from 1 to 2.
  double diagonal_cost = std::numbers::sqrt2;
  /// This cost, from 0 to a million, is added at each change of direction, whatever its angle.
  double turn_cost = 0;
  /// A cell counts as a wall if its centre is less than this distance from any part of a wall cell.
  /// The radius is in cells, from 0 to 256.
  double radius = 0;
  /// This makes cells near walls cost more. Only the map's own walls count, not those of `radius`.
  Clearance clearance{};
  /// This says where in their cells paths begin and end, under "anyangle" and "anyangle-hub" only.
  Anchor anchor = Anchor::centre;
  /// If this is set, it gives each cell a height, and a unit has that of its top left cell. The
  /// four rules below need it. A `Pathfinder` keeps its own copy, which shares the heights.
  const Elevation* elevation = nullptr;
  /// This is a cell's side in the unit of the heights, from 0.001 to a million.
  double cell_size = 1;
  Climb climb{};
  Walk walk = Walk::none;
  MaxSlope max_slope{};
  /// If this is set, it forbids steps, gives them costs of their own, and adds portals. The unit
  /// must be one cell. A `Pathfinder` keeps its own copy.
  const Links* links = nullptr;
  /// Except at their defaults, these two need a unit of one cell, with no radius or clearance.
  Topology topology = Topology::square;
  Wrap wrap = Wrap::none;
  /// This is a cell's height over its width, from 0.001 to 1,000. A step east or west has length 1,
  /// one north or south has this length, and a diagonal is the hypotenuse.
  double aspect = 1;
  /// If these are set, the columns are meridians and the rows parallels of the WGS 84 ellipsoid.
  /// The aspect is then a ratio of angles, and length 1 is a cell's width at the equator.
  Latitudes latitudes{};

  friend constexpr bool operator==(Rules, Rules) = default;
};

/// This says whether a field holds each cell's cost to the nearest source, or from it.
enum class Flow : std::uint8_t { to, from };

/// This is the outcome of a search. A missing path is a status, and not an exception.
enum class Status : std::uint8_t {
  found,          ///< The path reaches the goal.
  no_path,        ///< It is proved that no path exists.
  start_blocked,  ///< The unit cannot stand on the start.
  goal_blocked,   ///< The unit cannot stand on any goal, or on a cell that it must pass.
  partial,        ///< The path ends short of the goal.
  gave_up,        ///< There may be a path, but the algorithm did not find it.
  searching,      ///< The budget ran out; the search can be advanced again.
};

}  // namespace gridpath
