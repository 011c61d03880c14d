#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>
#include <unordered_map>

#include "check/neighbour_rules.hpp"
#include "grid/grid.hpp"
#include "grid/link_table.hpp"
#include "grid/rules.hpp"
#include "gridpath/elevation.hpp"
#include "support/platform.hpp"

namespace gridpath {

/// These are the rules of movement, stated as plainly as possible and read straight from the grid.
/// The checker and the reference search use them, and share no logic with the core's searches.
class StepRules {
 public:
  StepRules(const Grid& grid, Rules rules)
      : grid_(&grid),
        rules_(rules),
        neighbours_(grid.extent(), rules),
        is_regular_(gridpath::is_regular(rules)) {}

  [[nodiscard]] const Grid& grid() const { return *grid_; }
  [[nodiscard]] Rules rules() const { return rules_; }

  [[nodiscard]] const NeighbourRules& neighbours() const { return neighbours_; }
  [[nodiscard]] bool is_regular() const { return is_regular_; }

  /// Returns a copy that caches each cell's nearest wall. The grid must not change during its use.
  [[nodiscard]] StepRules with_wall_cache() const {
    StepRules copy = *this;
    if (has_margins() && !copy.known_) {
      copy.known_ = std::make_shared<std::unordered_map<CellIndex, WallDistance>>();
    }
    return copy;
  }

  [[nodiscard]] bool fits(Point corner) const { return dearest_under(corner) < wall; }

  /// Returns the cost that a link gives this step, which may be `wall`, or nothing if none does.
  [[nodiscard]] std::optional<double> link(Point from, Point to) const {
    return rules_.links == nullptr ? std::nullopt : rules_.links->cost(from, to);
  }

  /// Returns the heading from a cell to one that touches it, or nothing if they do not touch.
  [[nodiscard]] std::optional<Point> heading(Point from, Point to) const {
    if (!is_regular_) {
      return neighbours_.heading(from, to);
    }
    return longer_side(to - from) == 1 ? std::optional(to - from) : std::nullopt;
  }

  /// Calls `visit` once with each cell that touches this one, or that a link joins to it.
  template <class Visit>
  void for_each_candidate(Point cell, Flow flow, Visit visit) const {
    for (const Point each : compass) {
      if (const std::optional<Point> next =
              is_regular_ ? cell + each : neighbours_.toward(cell, each)) {
        visit(*next);
      }
    }
    if (rules_.links != nullptr) {
      for (const LinkTable::Entry& entry : LinkTable::of(*rules_.links).at(cell, flow)) {
        if (!heading(cell, entry.other)) {
          visit(entry.other);
        }
      }
    }
  }

  /// True if the unit may step from one cell to another.
  [[nodiscard]] bool allows(Point from, Point to) const {
    if (!fits(to)) {
      return false;
    }
    const std::optional<double> set = link(from, to);
    return set ? *set < wall : may_walk(from, to, false);
  }

  /// True if a unit that does not fit on `from` may step to `to`. No wall is in its way, unless it
  /// stands only in a wall's margin.
  [[nodiscard]] bool allows_from_wall(Point from, Point to) const {
    const StepRules bare(*grid_, {.unit_size = rules_.unit_size});
    const Point far_corner = to + Point{rules_.unit_size - 1, rules_.unit_size - 1};
    return grid_->extent().contains(to) && grid_->extent().contains(far_corner) &&
           link(from, to) != wall && may_walk(from, to, true) &&
           (!bare.fits(from) || bare.fits(to));
  }

  /// True if a legal step is a link, which makes no turn.
  [[nodiscard]] bool is_link(Point from, Point to) const { return link(from, to) && fits(from); }

  /// Returns the cost of a legal step, without any turn cost.
  [[nodiscard]] double cost(Point from, Point to) const {
    if (is_link(from, to)) {
      return link(from, to).value_or(wall);
    }
    return rules_.elevation == nullptr
               ? length(from, to) * cost_per_length(from, to, rules_.step_cost)
               : cost_on_slope(from, to);
  }

  /// Returns a cost that no step but a link can be cheaper than.
  [[nodiscard]] double least_step_cost() const {
    // The outer rows are the narrowest, and a meridian's degree is never 1% below the equator's.
    const double shortest =
        !has_true_lengths(rules_)
            ? 1
            : std::min({true_length({}, {1, 0}),
                        true_length({0, grid_->height() - 1}, {1, grid_->height() - 1}),
                        0.99 * rules_.aspect});
    // A walker's top speed is below 2 m/s.
    return shortest * grid_->cheapest_cost() *
           (rules_.walk == Walk::none ? 1 : rules_.cell_size / 2);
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

  [[nodiscard]] bool crosses_corner(Point from, Point to) const {
    return neighbours_.crosses_corner(heading(from, to).value_or(Point{}));
  }

  [[nodiscard]] std::array<std::optional<Point>, 2> sides(Point from, Point to) const {
    if (is_regular_) {
      return {Point{from.x, to.y}, Point{to.x, from.y}};
    }
    return neighbours_.sides(from, heading(from, to).value_or(Point{}));
  }

  [[nodiscard]] double length(Point from, Point to) const {
    if (has_true_lengths(rules_)) {
      return true_length(from, to);
    }
    return crosses_corner(from, to) ? rules_.diagonal_cost : 1;
  }

  /// In degrees, a step is measured by the two radii of curvature of WGS 84 at its middle, as
  /// multiples of the equator's radius.
  [[nodiscard]] GRIDPATH_NOINLINE double true_length(Point from, Point to) const {
    double east = from.x == to.x ? 0 : 1;
    double south = from.y == to.y ? 0 : rules_.aspect;
    if (const auto [top, bottom] = rules_.latitudes; top != bottom) {
      const double degrees = top - ((top - bottom) * (from.y + to.y + 1) / (2 * grid_->height()));
      const double angle = std::min(std::abs(degrees), 89.9999) * std::numbers::pi / 180;
      constexpr double polar_radius = 6356752.314245179 / 6378137;
      const double across = 1 / std::hypot(std::cos(angle), polar_radius * std::sin(angle));
      east *= across * std::cos(angle);
      south *= polar_radius * polar_radius * std::pow(across, 3);
    }
    return std::hypot(east, south);
  }

  /// Returns what a step pays for one of its ends. A wall that the unit is leaving costs 1.
  [[nodiscard]] double cost_of_end(Point corner) const {
    return fits(corner) ? cost_at(corner) : 1;
  }

  [[nodiscard]] double rise(Point from, Point to) const {
    const std::span<const double> heights = rules_.elevation->heights();
    const double gained =
        heights[grid_->extent().index_of(to)] - heights[grid_->extent().index_of(from)];
    return std::isnan(gained) && !fits(from) ? 0 : gained;
  }

  /// True also if either cell has no height, unless the unit is leaving a wall.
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
      return cost_of_end(to);
    }
    double sum = cost_of_end(from) + cost_of_end(to);
    int places = 2;
    if (pays == StepCost::touched && crosses_corner(from, to)) {
      for (const std::optional<Point> side : sides(from, to)) {
        sum += side && fits(*side) ? cost_at(*side) : 0;
        places += side && fits(*side) ? 1 : 0;
      }
    }
    return sum / places;
  }

  /// True if the cells touch, and the rules for moves, slopes and corners allow the step.
  [[nodiscard]] bool may_walk(Point from, Point to, bool ignores_walls) const {
    const std::optional<Point> way = heading(from, to);
    if (!way || (rules_.elevation != nullptr && is_too_steep(from, to))) {
      return false;
    }
    if (!neighbours_.crosses_corner(*way)) {
      return true;
    }
    int ways_round = 0;
    for (const std::optional<Point> side : sides(from, to)) {
      const bool is_open = side && (ignores_walls || fits(*side));
      ways_round += is_open && link(from, *side) != wall && link(*side, to) != wall ? 1 : 0;
    }
    const int needed =
        rules_.corners == Corners::forbid ? 2 : (rules_.corners == Corners::one ? 1 : 0);
    return rules_.moves == Moves::eight && ways_round >= needed;
  }

  const Grid* grid_;
  Rules rules_;
  NeighbourRules neighbours_;
  bool is_regular_;
  std::shared_ptr<std::unordered_map<CellIndex, WallDistance>> known_;
};

}  // namespace gridpath
