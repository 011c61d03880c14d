#include "gridpath/grid/rules.hpp"

#include "gridpath/error.hpp"
#include "gridpath/grid/extent.hpp"
#include "gridpath/support/message.hpp"

namespace gridpath {

void require_valid(Rules rules) {
  if (rules.unit_size < 1 || rules.unit_size > max_side) {
    throw Error(concat("the unit size lies between 1 and ", max_side, ", not ", rules.unit_size));
  }
  if (rules.moves > Moves::eight || rules.corners > Corners::allow) {
    throw Error("the rule for moves or for corners is none of the known ones");
  }
  if (rules.step_cost > StepCost::touched || rules.unit_pays > UnitPays::max) {
    throw Error("the rule for a step's cost or for what a unit pays is none of the known ones");
  }
}

void require_smoothable(Rules rules, bool has_costs) {
  if (!allows_any_angle(rules, has_costs)) {
    throw Error("smoothing needs 8 moves that cut no corners, and a map without costs",
                ErrorKind::unsupported);
  }
}

}  // namespace gridpath
