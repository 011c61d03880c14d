#pragma once

#include "algorithms/jps/odd_steps.hpp"
#include "grid/path.hpp"

namespace gridpath {

/// Tries to take every dear step out of a path of `cells` by putting its steps in another order,
/// which keeps its ends and its length. Returns whether that has worked.
[[nodiscard]] bool shift_round_dear_steps(std::span<PackedPoint> cells, const MoveGraph& graph,
                                          const OddSteps& steps);

}  // namespace gridpath
