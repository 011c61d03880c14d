// `auto` picks the exact algorithm that should finish the caller's whole job soonest.

#include <algorithm>

#include "algorithms/catalog.hpp"
#include "algorithms/common/entries.hpp"
#include "algorithms/jps/jps.hpp"

namespace gridpath {
namespace {

// An index takes time in proportion to the map, and so does a query without one. So the number of
// queries that repays an index hardly depends on the map's size.
constexpr std::size_t queries_to_repay_overlay = 150;
constexpr std::size_t queries_to_repay_plain_hub = 20'000;
constexpr std::size_t queries_to_repay_terrain_hub = 200'000;

// On larger maps these indexes would take more memory than anyone expects of a default.
constexpr std::size_t most_cells_for_overlay = std::size_t{1} << 24;
constexpr std::size_t most_cells_for_plain_hub = std::size_t{1} << 22;
constexpr std::size_t most_cells_for_terrain_hub = std::size_t{1} << 19;

const Algorithm& pick_automatically(const Grid& grid, Rules rules, const Workload& workload) {
  const auto can_run = [&](std::string_view name) {
    const Algorithm& algorithm = find_algorithm(name);
    return !unsupported(algorithm.support, rules, grid.has_costs(), spell_as_member) &&
           std::ranges::all_of(workload.needs, [&](Feature need) { return algorithm.has(need); });
  };
  const auto repays = [&](std::size_t queries, std::size_t most_cells) {
    return workload.queries >= queries && grid.extent().cell_count() <= most_cells;
  };
  // `hub` has a quicker kind of index for plain maps under the default rules.
  const bool repays_hub = can_run("jps-plus")
                              ? repays(queries_to_repay_plain_hub, most_cells_for_plain_hub)
                              : repays(queries_to_repay_terrain_hub, most_cells_for_terrain_hub);
  if (repays_hub && can_run("hub")) {
    return find_algorithm("hub");
  }
  if (can_run("jps") && suits_jump_points(grid, rules)) {
    return find_algorithm("jps");
  }
  if (is_staggered(rules.topology) && rules.moves == Moves::eight) {
    return find_algorithm(
        "astar");  // Half of the steps would be extra steps, which no sweep takes.
  }
  if (repays(queries_to_repay_overlay, most_cells_for_overlay) && can_run("overlay")) {
    return find_algorithm("overlay");
  }
  return find_algorithm(can_run("sweep") ? "sweep" : "astar");
}

}  // namespace

Algorithm automatic_algorithm() {
  return {.name = "auto",
          .summary = "picks by the map, the rules and the number of queries; shortest",
          .support = on_any_graph().with("turn_cost"),
          .features = {Feature::slice, Feature::partial, Feature::trace, Feature::update,
                       Feature::goals},
          .delegate = pick_automatically};
}

}  // namespace gridpath
