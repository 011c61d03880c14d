#pragma once

#include <algorithm>

#include "gridpath/grid/grid.hpp"
#include "gridpath/grid/rules.hpp"

namespace gridpath {

/// The rules of movement, stated as plainly as possible and read straight from the grid. The
/// checker and the reference search use these, and nothing that the fast code uses.
class StepRules {
 public:
  StepRules(const Grid& grid, Rules rules) : grid_(&grid), rules_(rules) {}

  [[nodiscard]] const Grid& grid() const { return *grid_; }
  [[nodiscard]] Rules rules() const { return rules_; }

  [[nodiscard]] bool fits(Point corner) const {
    for (int dy = 0; dy < rules_.unit_size; ++dy) {
      for (int dx = 0; dx < rules_.unit_size; ++dx) {
        if (!grid_->is_free({corner.x + dx, corner.y + dy})) {
          return false;
        }
      }
    }
    return true;
  }

  /// Whether the unit may step from one cell to a neighbouring one.
  [[nodiscard]] bool allows(Point from, Point to) const {
    if (!fits(to)) {
      return false;
    }
    if (from.x == to.x || from.y == to.y) {
      return true;
    }
    return rules_.moves == Moves::eight && may_pass({from.x, to.y}, {to.x, from.y});
  }

  [[nodiscard]] double cost(Point from, Point to) const {
    constexpr double root_two = 1.4142135623730951;
    return (from.x == to.x || from.y == to.y ? 1 : root_two) * rate(from, to);
  }

 private:
  [[nodiscard]] double price_at(Point corner) const {
    double price = grid_->cost(corner);
    for (int dy = 0; rules_.unit_pays == UnitPays::max && dy < rules_.unit_size; ++dy) {
      for (int dx = 0; dx < rules_.unit_size; ++dx) {
        price = std::max(price, grid_->cost({corner.x + dx, corner.y + dy}));
      }
    }
    return price;
  }

  [[nodiscard]] double rate(Point from, Point to) const {
    if (rules_.step_cost == StepCost::enter) {
      return price_at(to);
    }
    double sum = price_at(from) + price_at(to);
    int places = 2;
    if (rules_.step_cost == StepCost::touched && from.x != to.x && from.y != to.y) {
      for (const Point side : {Point{from.x, to.y}, Point{to.x, from.y}}) {
        sum += fits(side) ? price_at(side) : 0;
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
};

}  // namespace gridpath
