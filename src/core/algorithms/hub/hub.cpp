#include "algorithms/hub/hub.hpp"

#include "algorithms/hub/cells/cell_hub.hpp"
#include "algorithms/hub/common/storage.hpp"
#include "algorithms/hub/corners/corner_hub.hpp"

namespace gridpath::hub {
namespace {

bool bends_only_at_corners(const Grid& grid, Rules rules) {
  return !grid.has_costs() && !adds_costs(rules) && rules.moves == Moves::eight &&
         rules.corners == Corners::forbid;
}

void configure(const Arguments& arguments, Rules, AlgorithmSetup& setup) {
  setup.build = [memory = memory_argument(arguments)](const Grid& grid, Rules rules,
                                                      const Job& job) {
    return bends_only_at_corners(grid, rules) ? corners::build_index(grid, rules, memory, job)
                                              : cells::build_index(grid, rules, memory, job);
  };
  setup.load = [](const Grid& grid, Rules rules, IndexReader& reader) {
    return bends_only_at_corners(grid, rules) ? corners::load_index(grid, rules, reader)
                                              : cells::load_index(grid, rules, reader);
  };
}

}  // namespace
}  // namespace gridpath::hub

gridpath::Algorithm gridpath::hub_algorithm() {
  return {.name = "hub",
          .summary = "hub labels; shortest, and the fastest once built",
          .support = on_any_graph(),
          .features = {Feature::cache},
          .parameters = {{"memory", "1024", "the most that the index may take, in MB"}},
          .configure = hub::configure};
}
