#pragma once

#include <memory>

#include "algorithms/overlay/overlay.hpp"
#include "tiles/sweep_solver.hpp"

namespace gridpath {

/// Returns a heuristic that holds for the overlay's graph, and for any copy of it with more walls.
[[nodiscard]] std::unique_ptr<TileHeuristic> make_overlay_heuristic(const Overlay& overlay);

}  // namespace gridpath
