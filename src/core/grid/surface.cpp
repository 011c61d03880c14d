#include "grid/surface.hpp"

#include <numbers>

#include "grid/rules.hpp"
#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

/// Returns the greatest rise for which rise / run, as a double, is at most `slope`. Comparing rises
/// with it saves a division for each step, and decides a tie as the division would.
double most_rise_at(double slope, double run) {
  if (slope >= no_slope_limit) {
    return wall;
  }
  double rise = slope * run * (1 + 1e-15);
  while (rise / run > slope) {
    rise = std::nextafter(rise, 0.0);
  }
  return rise;
}

/// Holds the lengths of a cell's sides.
struct CellSides {
  double width;
  double height;
};

/// Returns the sides of a cell whose centre is `rows` below the map's top edge.
CellSides sides_at(Rules rules, Extent map, double rows) {
  if (!is_in_degrees(rules)) {
    return {1, rules.aspect};
  }
  constexpr double flattening = 1 / 298.257223563;
  constexpr double squared_eccentricity = flattening * (2 - flattening);
  // A row at a pole keeps a little width, since no step may cost nothing.
  constexpr double highest_latitude = 89.9999;
  const auto [top, bottom] = rules.latitudes;
  const double latitude =
      std::clamp(top + ((bottom - top) * rows / map.height), -highest_latitude, highest_latitude) *
      (std::numbers::pi / 180);
  const double divisor = 1 - (squared_eccentricity * std::sin(latitude) * std::sin(latitude));
  return {std::cos(latitude) / std::sqrt(divisor),
          rules.aspect * (1 - squared_eccentricity) / (divisor * std::sqrt(divisor))};
}

/// Calls `visit(cell, neighbour)` for each cell of `area` whose neighbour in this direction is on
/// the map, in loops that compilers can vectorise.
template <class Visit>
void for_each_step(Extent map, Area area, Direction direction, Visit visit) {
  const Point offset = step(direction);
  const int first_x = std::max(area.first.x, -offset.x);
  const int end_x = std::min(area.end.x, map.width - offset.x);
  const std::ptrdiff_t apart = (offset.y * map.width) + offset.x;
  for (int y = std::max(area.first.y, -offset.y); y < std::min(area.end.y, map.height - offset.y);
       ++y) {
    const std::ptrdiff_t row = map.index_of({0, y});
    for (std::ptrdiff_t cell = row + first_x; cell < row + end_x; ++cell) {
      visit(cell, cell + apart);
    }
  }
}

}  // namespace

SlopedStep::SlopedStep(Rules rules, double length)
    : walk_(rules.walk),
      climb_(rules.climb),
      length_(length),
      run_(length * rules.cell_size),
      per_run_(1 / run_),
      most_gentle_drop_(most_rise_at(steepest_gentle_descent, run_)),
      most_rise_(most_rise_at(rules.max_slope.up, run_)),
      most_drop_(most_rise_at(rules.max_slope.down, run_)) {}

double SlopedStep::cost(double terrain, double rise) const {
  if (walk_ == Walk::none) {
    return cost<Walk::none>(terrain, rise);
  }
  return walk_ == Walk::tobler ? cost<Walk::tobler>(terrain, rise)
                               : cost<Walk::langmuir>(terrain, rise);
}

double SlopedStep::least_cost(double terrain) const {
  constexpr double allowing_for_rounding = 1 - 1e-12;
  if (walk_ == Walk::none) {
    return terrain * length_;
  }
  const double pace = walk_ == Walk::tobler
                          ? terrain * least_tobler_pace
                          : terrain + langmuir_pace - (langmuir_descent * steepest_gentle_descent);
  return run_ * pace * allowing_for_rounding;
}

Surface::Surface(Rules rules, Extent map)
    : extent_(map), has_square_cells_(rules.topology == Topology::square), shortest_(rules, 1) {
  if (rules.elevation != nullptr) {
    heights_ = elevation_.emplace(*rules.elevation).heights().data();
  }
  double least = wall;
  for (int y = 0; y < (is_in_degrees(rules) ? map.height : 1); ++y) {
    const double along = sides_at(rules, map, y + 0.5).width;
    const auto [width, height] = sides_at(rules, map, y + 1);
    const double diagonal = has_true_lengths(rules) ? std::sqrt((width * width) + (height * height))
                                                    : rules.diagonal_cost;
    rows_.push_back(
        {SlopedStep(rules, along), SlopedStep(rules, height), SlopedStep(rules, diagonal)});
    least = std::min({least, along, height});
  }
  shortest_ = SlopedStep(rules, least);
}

void Surface::forbid_steep_steps(Area area, Flow flow, std::span<DirectionSet> moves) const {
  // Row by row, so that the heights stay in the cache for all eight directions.
  for (int y = area.first.y; y < area.end.y && heights_ != nullptr; ++y) {
    for (const Direction direction : all_directions) {
      const double sign = flow == Flow::from ? 1 : -1;
      const auto without = ~DirectionSet::of(direction);
      for_each_step(
          extent_, {{area.first.x, y}, {area.end.x, y + 1}}, direction,
          [=, heights = heights_, limits = step_for(direction, y + std::min(0, step(direction).y))](
              auto cell, auto next) {
            moves[cell] =
                moves[cell] &
                (limits.allows(sign * (heights[next] - heights[cell])) ? all_directions : without);
          });
    }
  }
}

void Surface::require_gentle(std::span<const DirectionSet> moves) const {
  for (CellIndex cell = 0; cell < moves.size(); ++cell) {
    for (const Direction direction : moves[cell]) {
      // No step is shorter than this one, and few rises are too much even for that.
      if (const CellIndex next = cell + extent_.index_of(step(direction));
          shortest_.is_beyond_formula(heights_[next] - heights_[cell])) [[unlikely]] {
        require_gentle(cell, next, direction, is_diagonal(direction) && has_square_cells_);
      }
    }
  }
}

void Surface::require_gentle(CellIndex from, CellIndex to, Direction heading,
                             bool is_corner_step) const {
  if (step_between(from, to, heading, is_corner_step).is_beyond_formula(known_rise(from, to))) {
    throw Error(concat("the step from ", to_string(extent_.point_at(from)), " to ",
                       to_string(extent_.point_at(to)), " changes height by ", known_rise(from, to),
                       ", which costs over 10^13 times as much as level ground; check the cell "
                       "size, or limit the slope"));
  }
}

}  // namespace gridpath
