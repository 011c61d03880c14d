#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <unordered_map>

#include "grid/grid.hpp"
#include "grid/rules.hpp"
#include "gridpath/elevation.hpp"
#include "support/platform.hpp"

namespace gridpath {

/// These are the rules of movement, stated as plainly as possible and read straight from the grid.
/// The checker and the reference search use them, and share no logic with the core's searches.
class StepRules {
 public:
  StepRules(const Grid& grid, Rules rules) : grid_(&grid), rules_(rules) {}

  [[nodiscard]] const Grid& grid() const { return *grid_; }
  [[nodiscard]] Rules rules() const { return rules_; }

  /// Returns a copy that caches each cell's nearest wall. The grid must not change during its use.
  [[nodiscard]] StepRules with_wall_cache() const {
    StepRules copy = *this;
    if (has_margins() && !copy.known_) {
      copy.known_ = std::make_shared<std::unordered_map<CellIndex, WallDistance>>();
    }
    return copy;
  }

  [[nodiscard]] bool fits(Point corner) const { return dearest_under(corner) < wall; }

  /// True if the unit may step from one cell to a neighbouring one.
  [[nodiscard]] bool allows(Point from, Point to) const {
    if (!fits(to) || (rules_.elevation != nullptr && is_too_steep(from, to))) {
      return false;
    }
    if (from.x == to.x || from.y == to.y) {
      return true;
    }
    return rules_.moves == Moves::eight && may_pass({from.x, to.y}, {to.x, from.y});
  }

  /// Returns the cost of a step between neighbouring cells, without any turn cost.
  [[nodiscard]] double cost(Point from, Point to) const {
    return rules_.elevation == nullptr
               ? length(from, to) * cost_per_length(from, to, rules_.step_cost)
               : cost_on_slope(from, to);
  }

  /// Returns a cost that no step can be cheaper than.
  [[nodiscard]] double least_step_cost() const {
    // A walker's top speed is below 2 m/s.
    return grid_->cheapest_cost() * (rules_.walk == Walk::none ? 1 : rules_.cell_size / 2);
  }

  [[nodiscard]] double cost_at(Point corner) const {
    return rules_.unit_pays == UnitPays::max ? dearest_under(corner) : cell_cost(corner);
  }

 private:
  /// These are the distances from a cell's centre to the nearest centre and edge of any wall.
  struct WallDistance {
    double to_centre = wall;
    double to_edge = wall;
  };

  [[nodiscard]] bool has_margins() const {
    return rules_.radius > 0 || rules_.clearance.distance > 0;
  }

  [[nodiscard]] double dearest_under(Point corner) const {
    return rules_.unit_size == 1 ? cell_cost(corner) : dearest_in_square(corner);
  }

  [[nodiscard]] double cell_cost(Point cell) const {
    const double cost = grid_->cost(cell);
    return cost == wall || !has_margins() ? cost : with_margins(cost, cell);
  }

  // The next two functions are kept out of line, so that the common case is small enough to inline.

  [[nodiscard]] GRIDPATH_NOINLINE double dearest_in_square(Point corner) const {
    double dearest = 0;
    for (int dy = 0; dy < rules_.unit_size && dearest < wall; ++dy) {
      for (int dx = 0; dx < rules_.unit_size; ++dx) {
        dearest = std::max(dearest, cell_cost({corner.x + dx, corner.y + dy}));
      }
    }
    return dearest;
  }

  [[nodiscard]] GRIDPATH_NOINLINE double with_margins(double cost, Point cell) const {
    const auto [distance, to_edge] = wall_distance(cell);
    if (to_edge < rules_.radius) {
      return wall;
    }
    const Clearance clearance = rules_.clearance;
    return distance < clearance.distance
               ? cost + (clearance.cost * (1 - (distance / clearance.distance)))
               : cost;
  }

  [[nodiscard]] WallDistance wall_distance(Point cell) const {
    if (!known_) {
      return look_for_wall(cell);
    }
    const auto [entry, is_new] = known_->try_emplace(grid_->extent().index_of(cell));
    return is_new ? entry->second = look_for_wall(cell) : entry->second;
  }

  /// Returns the distance to the nearest wall, looking only as far as radius and clearance reach.
  [[nodiscard]] WallDistance look_for_wall(Point cell) const {
    const double farthest = std::max(rules_.radius + 0.5, rules_.clearance.distance);
    WallDistance nearest;
    for (int ring = 1; ring <= std::min(nearest.to_centre, farthest); ++ring) {
      for (int along = -ring; along <= ring; ++along) {
        for (const Point offset :
             {Point{along, ring}, {along, -ring}, {ring, along}, {-ring, along}}) {
          if (grid_->extent().contains(cell + offset) && !grid_->is_free(cell + offset)) {
            const double x = std::clamp(0.0, offset.x - 0.5, offset.x + 0.5);
            const double y = std::clamp(0.0, offset.y - 0.5, offset.y + 0.5);
            nearest = {std::min(nearest.to_centre, euclidean_length(offset)),
                       std::min(nearest.to_edge, std::sqrt((x * x) + (y * y)))};
          }
        }
      }
    }
    return nearest;
  }

  [[nodiscard]] double length(Point from, Point to) const {
    return from.x == to.x || from.y == to.y ? 1 : rules_.diagonal_cost;
  }

  [[nodiscard]] double rise(Point from, Point to) const {
    const std::span<const double> heights = rules_.elevation->heights();
    return heights[grid_->extent().index_of(to)] - heights[grid_->extent().index_of(from)];
  }

  /// True also if either cell has no height.
  [[nodiscard]] GRIDPATH_NOINLINE bool is_too_steep(Point from, Point to) const {
    const double slope = rise(from, to) / (length(from, to) * rules_.cell_size);
    const double limit = slope > 0 ? rules_.max_slope.up : rules_.max_slope.down;
    return std::isnan(slope) || (limit < no_slope_limit && std::abs(slope) > limit);
  }

  [[nodiscard]] GRIDPATH_NOINLINE double cost_on_slope(Point from, Point to) const {
    const double gained = rise(from, to);
    const double metres = length(from, to) * rules_.cell_size;
    const double slope = gained / metres;
    const double climbing = gained > 0 ? gained * rules_.climb.up : -gained * rules_.climb.down;
    const bool takes_mean = rules_.walk == Walk::langmuir && rules_.step_cost == StepCost::enter;
    const double terrain =
        cost_per_length(from, to, takes_mean ? StepCost::mean : rules_.step_cost);
    if (rules_.walk == Walk::tobler) {
      const double kilometres_an_hour = 6 * std::exp(-3.5 * std::abs(slope + 0.05));
      return (metres * terrain / (kilometres_an_hour / 3.6)) + climbing;
    }
    if (rules_.walk == Walk::langmuir) {
      const double for_descent = slope < -0.2125 ? -1.9998 : 1.9998;
      return (0.72 * metres) + (gained * (gained > 0 ? 6 : for_descent)) + (terrain * metres) +
             climbing;
    }
    return (length(from, to) * terrain) + climbing;
  }

  [[nodiscard]] double cost_per_length(Point from, Point to, StepCost pays) const {
    if (pays == StepCost::enter) {
      return cost_at(to);
    }
    double sum = cost_at(from) + cost_at(to);
    int places = 2;
    if (pays == StepCost::touched && from.x != to.x && from.y != to.y) {
      for (const Point side : {Point{from.x, to.y}, Point{to.x, from.y}}) {
        sum += fits(side) ? cost_at(side) : 0;
        places += fits(side) ? 1 : 0;
      }
    }
    return sum / places;
  }

  [[nodiscard]] bool may_pass(Point side, Point other_side) const {
    switch (rules_.corners) {
      case Corners::forbid:
        return fits(side) && fits(other_side);
      case Corners::one:
        return fits(side) || fits(other_side);
      case Corners::allow:
        break;
    }
    return true;
  }

  const Grid* grid_;
  Rules rules_;
  std::shared_ptr<std::unordered_map<CellIndex, WallDistance>> known_;
};

}  // namespace gridpath
