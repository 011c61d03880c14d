#include "grid/rules.hpp"

#include "gridpath/error.hpp"

namespace gridpath {

void require_smoothable(Rules rules) {
  if (!allows_any_angle(rules)) {
    throw Error("smoothing needs 8 moves that cut no corners, with no diagonal cost or turn cost",
                ErrorKind::unsupported);
  }
}

}  // namespace gridpath
