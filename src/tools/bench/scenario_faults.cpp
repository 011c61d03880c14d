#include "bench/scenario_faults.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>

#include "algorithms/choice.hpp"
#include "bench/judge.hpp"
#include "check/checker.hpp"
#include "check/step_rules.hpp"
#include "formats/patch_script.hpp"
#include "grid/area.hpp"
#include "grid/outcome.hpp"
#include "grid/regions.hpp"
#include "search/searcher.hpp"
#include "search/solver.hpp"

namespace gridpath {
namespace {

Fault fault_in(const ScenarioRow& row, const StepRules& rules, Solver& solver) {
  const std::optional<Truth> listed = listed_truth(row);
  if (!listed) {
    return std::nullopt;
  }
  for (const auto& [end, point] : {std::pair("start", row.query.start), {"goal", row.query.goal}}) {
    if (listed->cost && !rules.fits(point)) {
      return fmt::format("the {} {} is blocked", end, to_string(point));
    }
  }
  if (solver.solve(row.query) == Status::found
          ? std::abs(solver.cost() - row.cost) <= listed->tolerance
          : !listed->cost) {
    return std::nullopt;
  }
  return compare_references(*listed, compute_truth(rules, row.query, false));
}

}  // namespace

std::vector<RowFault> find_faults(const MapQueries& queries, const Grid& grid, Rules rules,
                                  const Grid& water) {
  const Searcher searcher(AlgorithmChoice("auto", rules).prepare(grid).index);
  std::vector<RowFault> faults;
  PatchedGrid map(grid, queries.script.get());
  for (const ScenarioRow& row : queries.rows) {
    map.advance_to(row.id,
                   [&](Area patched) { searcher.index->update(map.grid(), std::array{patched}); });
    if (const Fault fault = fault_in(row, StepRules(map.grid(), rules), *searcher.solver)) {
      const Dispute dispute =
          settle_on_water(water, rules, row.query, listed_truth(row).value_or(Truth{}))
              .value_or(Dispute{*fault});
      faults.push_back({row, dispute.reason, dispute.is_on_water});
    }
  }
  return faults;
}

std::vector<std::size_t> region_sizes(const Grid& grid, Rules rules) {
  const MoveGraph graph(grid, rules);
  return Regions(graph).sizes(graph);
}

}  // namespace gridpath
