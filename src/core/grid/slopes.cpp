#include "grid/slopes.hpp"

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

Slopes::Slopes(Rules rules)
    : elevation_(*rules.elevation),
      heights_(elevation_.heights().data()),
      has_square_cells_(rules.topology == Topology::square),
      steps_{SlopedStep(rules, 1), SlopedStep(rules, rules.diagonal_cost)} {}

void Slopes::forbid_steep_steps(Area area, Flow flow, std::span<DirectionSet> moves) const {
  // Row by row, so that the heights stay in the cache for all eight directions.
  for (int y = area.first.y; y < area.end.y; ++y) {
    for (const Direction direction : all_directions) {
      const double sign = flow == Flow::from ? 1 : -1;
      const auto without = ~DirectionSet::of(direction);
      for_each_step(
          extent(), {{area.first.x, y}, {area.end.x, y + 1}}, direction,
          [=, heights = heights_, limits = step_for(direction)](auto cell, auto next) {
            moves[cell] =
                moves[cell] &
                (limits.allows(sign * (heights[next] - heights[cell])) ? all_directions : without);
          });
    }
  }
}

void Slopes::require_gentle(std::span<const DirectionSet> moves, double cheapest,
                            double dearest) const {
  // Costs rise with steepness, so only a step that is steeper than all before it needs a look.
  std::array<double, 2> highest{};
  std::array<double, 2> lowest{};
  for (CellIndex cell = 0; cell < moves.size(); ++cell) {
    for (const Direction direction : moves[cell]) {
      const double rise = heights_[cell + extent().index_of(step(direction))] - heights_[cell];
      const std::size_t kind = kind_of(direction);
      if (rise <= highest[kind] && rise >= lowest[kind]) {
        continue;
      }
      (rise > 0 ? highest : lowest)[kind] = rise;
      const Point from = extent().point_at(cell);
      require_gentle(from, from + step(direction), steps_[kind].cost(dearest, rise), cheapest);
    }
  }
}

void Slopes::require_gentle(Point from, Point to, double cost, double cheapest) const {
  if (cost > 1e13 * steps_[0].least_cost(cheapest)) {
    throw Error(concat("the step from ", to_string(from), " to ", to_string(to),
                       " changes height by ",
                       known_rise(extent().index_of(from), extent().index_of(to)),
                       ", which costs over 10^13 times as much as level ground; check the cell "
                       "size, or limit the slope"));
  }
}

}  // namespace gridpath
