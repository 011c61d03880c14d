#include "multiagent/crowd/routing/dstar_lite.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "check/reference_search.hpp"
#include "grid/area.hpp"
#include "grid/grid.hpp"
#include "grid/move_graph.hpp"
#include "grid/outcome.hpp"
#include "grid/point.hpp"
#include "grid/rules.hpp"
#include "multiagent/crowd/state/fixed_point_costs.hpp"
#include "search/length.hpp"
#include "search/solver.hpp"
#include "testing/arbitrary.hpp"

namespace gridpath::multiagent {
namespace {

TEST(DstarLite, AfterEachChangeItsPathIsAsCheapAsAFreshOne) {
  const Property property = [](const Problem& problem) {
    Grid grid = problem.grid;
    MoveGraph graph(grid, problem.rules);
    const Point goal = problem.queries.front().goal;
    DstarLite search(graph, problem.queries.front());
    for (const auto [start, door] : problem.queries) {
      grid.set_cost(door, grid.is_free(door) ? wall : problem.grid.cheapest_cost());
      graph.update(grid, square_at(door, 1));
      search.restart(start, std::array{door});
      std::uint64_t budget = Solver::unlimited;
      const double cost =
          search.advance(budget) == Status::found ? in_steps(cost_along(graph, search.path())) : -1;
      const double shortest = reference_search({grid, problem.rules}, {start, goal}).value_or(-1);
      if (std::abs(cost - shortest) > 2e-4 * std::abs(shortest)) {
        return fmt::format("{} is not {}", cost, shortest);
      }
    }
    return std::string();
  };
  for (const Rules& rules : every_rule_set()) {
    expect_always(rules, false, 25, property);
    expect_always(rules, true, 25, property);
  }
}

}  // namespace

}  // namespace gridpath::multiagent
