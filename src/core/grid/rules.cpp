#include "grid/rules.hpp"

#include <cmath>

#include "grid/cell_costs.hpp"
#include "grid/extent.hpp"
#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath {

namespace {

void require_between(std::string_view what, double value, double low, double high) {
  if (std::isnan(value) || value < low || value > high) {
    throw Error(concat(what, " lies between ", low, " and ", high, ", not ", value));
  }
}

}  // namespace

void require_valid(Rules rules) {
  if (rules.unit_size < 1 || rules.unit_size > max_side) {
    throw Error(concat("the unit size lies between 1 and ", max_side, ", not ", rules.unit_size));
  }
  if (rules.moves > Moves::eight || rules.corners > Corners::allow ||
      rules.anchor > Anchor::corner) {
    throw Error("the rule for moves, corners or the anchor is none of the known ones");
  }
  if (rules.step_cost > StepCost::touched || rules.unit_pays > UnitPays::max) {
    throw Error("the rule for a step's cost or for what a unit pays is none of the known ones");
  }
  require_between("the diagonal cost", rules.diagonal_cost, 1, 2);
  require_between("the turn cost", rules.turn_cost, 0, max_turn_cost);
  require_between("the radius", rules.radius, 0, max_wall_distance);
  require_between("the distance of clearance", rules.clearance.distance, 0, max_wall_distance);
  require_between("the cost of clearance", rules.clearance.cost, 0, max_cell_cost);
}

void require_smoothable(Rules rules) {
  if (!allows_any_angle(rules)) {
    throw Error("smoothing needs 8 moves that cut no corners, with no diagonal cost or turn cost",
                ErrorKind::unsupported);
  }
}

}  // namespace gridpath
