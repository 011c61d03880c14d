// `sweep` is the search over tiles of tiles/sweep_solver.cpp, with the straight-line heuristic.

#include "algorithms/common/entries.hpp"
#include "tiles/sweep_solver.hpp"

namespace gridpath {

Algorithm sweep_algorithm() {
  return {.name = "sweep",
          .summary = "A* over tiles, in vector code; shortest, with no index to build",
          .support = on_any_graph(),
          .features = {Feature::slice, Feature::partial, Feature::update, Feature::goals},
          .configure = [](const Arguments&, Rules, AlgorithmSetup& setup) {
            search_online(setup, [](const OnlineIndex& index) { return make_sweep_solver(index); });
          }};
}

}  // namespace gridpath
