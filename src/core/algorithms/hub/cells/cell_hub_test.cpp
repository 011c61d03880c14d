#include "algorithms/hub/cells/cell_hub.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "algorithms/hub/cells/build.hpp"
#include "check/reference_search.hpp"
#include "files/text.hpp"
#include "generate/maps.hpp"
#include "support/random.hpp"
#include "testing/arbitrary.hpp"
#include "testing/fixtures.hpp"
#include "testing/seeds.hpp"

namespace gridpath::hub::cells {
namespace {

/// Returns the faults in the solver's answers. Costs are compared far more strictly than the
/// checker compares them on terrain.
std::string inexact_answers(Solver& solver, const Problem& problem) {
  std::string faults;
  for (const Query query : problem.queries) {
    const Answer answer = ask(solver, query);
    faults += fault_in(answer, problem.step_rules(), query, {});
    const double least = reference_search(problem.step_rules(), query).value_or(0);
    faults += answer.reported.status == Status::found && answer.reported.cost > least * (1 + 1e-9)
                  ? "too dear"
                  : "";
  }
  return faults;
}

template <class CostAt>
Problem problem_with(Extent extent, CostAt cost_at) {
  Problem problem{.grid = Grid(extent)};
  Random random(test_seed(3));
  for_each_point(extent, [&](Point at) { problem.grid.set_cost(at, cost_at(at, random)); });
  const auto any_cell = [&] {
    return Point{random.below(extent.width), random.below(extent.height)};
  };
  while (problem.queries.size() < 25) {
    problem.queries.push_back({any_cell(), any_cell()});
  }
  return problem;
}

TEST(CellHub, IsExactWhenFewNodesOrNoneHaveLabels) {
  for (const std::size_t bytes_per_node : {0, 12, 60}) {
    int searching_upward = 0;
    for (const Rules& rules : every_rule_set()) {
      expect_always(rules, true, 12, [&](const Problem& problem) {
        const MoveGraph graph(problem.grid, problem.rules);
        const Job job;
        CellGraph cell_graph = build_cell_graph(graph, job);
        rank_core(cell_graph, contract_to_core(cell_graph, job), job);
        Tables tables = pack_hierarchy(cell_graph, graph.extent(), job);
        const std::size_t bytes = bytes_per_node * tables.node_count();
        add_labels(tables, {bytes, bytes}, job);
        searching_upward += tables.labelled < tables.node_count() ? 1 : 0;
        return inexact_answers(*make_solver(graph, tables), problem);
      });
    }
    EXPECT_GT(searching_upward, 12);
  }
}

TEST(CellHub, IsExactFromCostsThatAllDifferToAreasOfOneCost) {
  constexpr Extent extent{48, 40};
  const auto any_size = [](Point, Random& random) {
    return std::pow(10, (6.99 * random.fraction()) - 2.995);
  };
  const auto near_ties = [](Point, Random& random) { return 1 + (1e-7 * random.fraction()); };
  const auto slope = [](Point at, Random&) { return 1 + (at.x / 30.0) + (at.y / 77.0); };
  const auto areas = [](Point at, Random&) {
    return ((at.x / 20) + (at.y / 15)) % 2 == 0 ? 0.3 : 0.7;
  };
  for (const Problem& problem : {problem_with(extent, any_size), problem_with(extent, near_ties),
                                 problem_with(extent, slope), problem_with(extent, areas)}) {
    for (const char* const text : {"hub", "astar", "astar:landmarks=4"}) {
      EXPECT_EQ(inexact_answers(*AlgorithmChoice(text).prepare(problem.grid).index->make_solver(),
                                problem),
                "")
          << text;
    }
  }
}

TEST(CellHub, TheLeastMemoryThatARefusalNamesIsEnough) {
  const Problem problem =
      problem_with({90, 70}, [](Point, Random& random) { return 1 + random.fraction(); });
  const std::string refusal =
      error_of([&] { std::ignore = AlgorithmChoice("hub:memory=0.1").prepare(problem.grid); });
  ASSERT_THAT(refusal, testing::HasSubstr("hub needs at least "));
  const std::string least(split_words(refusal)[4]);
  const Prepared prepared = AlgorithmChoice("hub:memory=" + least).prepare(problem.grid);
  EXPECT_LE(prepared.index->bytes(), std::stoul(least) * 1'000'000);
  EXPECT_EQ(inexact_answers(*prepared.index->make_solver(), problem), "");
}

TEST(CellHub, ALargeMapIsRefusedBeforeItsBuildBegins) {
  const Grid grid = generate_map({.kind = MapKind::terrain, .extent = {600, 600}});
  double done = 0;
  const auto note = [&](double fraction) {
    done = fraction;
    return true;
  };
  EXPECT_THAT(error_of([&] {
                std::ignore = AlgorithmChoice("hub:memory=20").prepare(grid, {.on_progress = note});
              }),
              testing::HasSubstr("hub needs about "));
  EXPECT_EQ(done, 0);
}

}  // namespace
}  // namespace gridpath::hub::cells
