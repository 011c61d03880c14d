#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "algorithms/choice.hpp"
#include "algorithms/common/algorithm.hpp"
#include "check/checker.hpp"
#include "check/reference_search.hpp"
#include "check/step_rules.hpp"
#include "files/checksum.hpp"
#include "grid/area.hpp"
#include "grid/grid.hpp"
#include "grid/move_graph.hpp"
#include "grid/outcome.hpp"
#include "grid/path.hpp"
#include "grid/point.hpp"
#include "gridpath/observer.hpp"
#include "search/index.hpp"
#include "search/solver.hpp"
#include "support/random.hpp"
#include "testing/arbitrary.hpp"
#include "testing/contract.hpp"
#include "testing/fixtures.hpp"

namespace gridpath {
namespace {

// These tests check each algorithm for every feature that it declares.

using SliceContract = Contract;

TEST_P(SliceContract, SlicedEqualsWhole) {
  expect_clause(15, [](const AlgorithmChoice&, const Index& index, const Problem& problem) {
    const std::vector<Answer> whole = ask_all(index, problem);
    return whole == ask_all(index, problem, 1) && whole == ask_all(index, problem, 7)
               ? ""
               : "the answers differ";
  });
}

TEST_P(SliceContract, ASliceKeepsToItsBudget) {
  expect_clause(10, [](const AlgorithmChoice&, const Index& index, const Problem& problem) {
    const std::unique_ptr<Solver> solver = index.make_solver();
    const bool kept = std::ranges::all_of(problem.queries, [&](Query query) {
      solver->start(query);
      solver->advance(2);
      return solver->counters().expanded <= 2;
    });
    return kept ? "" : "it expanded more";
  });
}

INSTANTIATE_TEST_SUITE_P(Catalog, SliceContract, testing::ValuesIn(contenders_with(Feature::slice)),
                         test_name);

using CacheContract = Contract;

TEST_P(CacheContract, LoadedEqualsBuilt) {
  expect_clause(20, [](const AlgorithmChoice& choice, const Index& built, const Problem& problem) {
    const TempFolder folder;
    std::ignore = choice.prepare(problem.grid, {.cache = folder.path()});
    const Prepared loaded = choice.prepare(problem.grid, {.cache = folder.path()});
    const bool same = loaded.cached && loaded.index->bytes() == built.bytes() &&
                      ask_all(*loaded.index, problem) == ask_all(built, problem);
    return same ? "" : "the indexes differ";
  });
}

TEST_P(CacheContract, TheFileIsTheSameOnAnyNumberOfThreads) {
  expect_clause(10, [](const AlgorithmChoice& choice, const Index&, const Problem& problem) {
    const auto file_built_on = [&](std::size_t threads) {
      const TempFolder folder;
      std::ignore = choice.prepare(problem.grid, {.cache = folder.path(), .workers = {threads}});
      return contents_of(*std::filesystem::directory_iterator(folder.path()));
    };
    return file_built_on(1) == file_built_on(3) ? "" : "the files differ";
  });
}

INSTANTIATE_TEST_SUITE_P(Catalog, CacheContract, testing::ValuesIn(contenders_with(Feature::cache)),
                         test_name);

/// Returns four times the squared distance between two cells, which is whole on every lattice.
int squared_quarters(const StepRules& rules, Point from, Point to) {
  return static_cast<int>(std::lround(4 * std::pow(rules.neighbours().distance(from, to), 2)));
}

/// Returns the `squared_quarters` to the goal, and the path cost, of the reachable cell nearest to
/// the goal.
std::pair<int, double> nearest_reachable(const StepRules& rules, Query query) {
  const std::vector<double> costs = reference_field(rules, Flow::from, {&query.start, 1});
  std::pair best(std::numeric_limits<int>::max(), wall);
  for_each_point(rules.grid().extent(), [&](Point cell) {
    if (const double cost = costs[rules.grid().extent().index_of(cell)]; cost < wall) {
      best = std::min(best, std::pair(squared_quarters(rules, cell, query.goal), cost));
    }
  });
  return best;
}

using PartialContract = Contract;

TEST_P(PartialContract, ThePathEndsAtTheNearestCellAndOfThoseTheCheapest) {
  const auto clause = [](const AlgorithmChoice& choice, const Index& index,
                         const Problem& problem) {
    const std::unique_ptr<Solver> solver = index.make_solver();
    std::string faults;
    for (const Query query : problem.queries) {
      const Answer answer = answer_of(*solver, solver->solve(query, PathEnd::nearest));
      faults +=
          check_path(problem.step_rules(), query, answer.reported, answer.cells, PathForm::cells)
              .value_or("");
      if (problem.step_rules().fits(query.start)) {
        const auto [distance, cost] = nearest_reachable(problem.step_rules(), query);
        const Point end = answer.cells.at(answer.reported.steps);
        faults += squared_quarters(problem.step_rules(), end, query.goal) == distance
                      ? ""
                      : "not the nearest";
        faults += choice.promise().quality != Quality::shortest ||
                          answer.reported.cost <= cost * (1 + 1e-6)
                      ? ""
                      : "not the cheapest";
      }
    }
    return faults;
  };
  expect_clause(6, clause, Feature::partial);
}

TEST_P(PartialContract, AStoppedSearchGivesALegalPath) {
  const auto clause = [](const AlgorithmChoice&, const Index& index, const Problem& problem) {
    const std::unique_ptr<Solver> solver = index.make_solver();
    std::string faults;
    for (const Query query : problem.queries) {
      solver->start(query, PathEnd::nearest);
      solver->advance(5);
      const Answer answer = answer_of(*solver, solver->stop());
      faults +=
          check_path(problem.step_rules(), query, answer.reported, answer.cells, PathForm::cells)
              .value_or("");
      faults += answer.reported.status == Status::gave_up ? "it gave up" : "";
    }
    return faults;
  };
  expect_clause(6, clause, Feature::partial);
}

INSTANTIATE_TEST_SUITE_P(Catalog, PartialContract,
                         testing::ValuesIn(contenders_with(Feature::partial)), test_name);

Area small_area_in(const Grid& grid, Random& random) {
  const Point corner{random.below(grid.width()), random.below(grid.height())};
  return square_at(corner, random.between(1, 5)).grown(0, 0, grid.extent());
}

/// Returns a random cell cost of any magnitude, or 1 if `grid` has no terrain costs.
double any_floor_cost(const Grid& grid, Random& random) {
  const double cost = min_cell_cost * std::pow(max_cell_cost / min_cell_cost, random.fraction());
  return grid.has_costs() ? cost : 1;
}

/// Applies nine random patches to `grid` and `index`, and returns the lowest cell cost that the map
/// has had. The last patches cover earlier ones, which can remove the cheapest cell again.
double patch_at_random(Grid& grid, Index& index) {
  Random random(hash_of(grid));
  std::vector<Area> areas(6);
  std::ranges::generate(areas, [&] { return small_area_in(grid, random); });
  double cheapest_ever = grid.cheapest_cost();
  for (std::size_t patch = 0; patch < 9; ++patch) {
    const Area area = areas[patch % areas.size()];
    for_each_point(area, [&](Point cell) {
      grid.set_cost(cell, random.chance(0.4) ? wall : any_floor_cost(grid, random));
    });
    index.update(grid, std::array{area});
    cheapest_ever = std::min(cheapest_ever, grid.cheapest_cost());
  }
  return cheapest_ever;
}

using UpdateContract = Contract;

TEST_P(UpdateContract, PatchedEqualsBuiltFromScratch) {
  // NOLINTNEXTLINE(performance-unnecessary-value-param): the copy's grid is patched.
  expect_clause(10, [](const AlgorithmChoice& choice, Index& index, Problem problem) {
    const std::unique_ptr<Solver> old_solver = index.make_solver();
    std::ignore = ask(*old_solver, problem.queries.front());
    const double cheapest_ever = patch_at_random(problem.grid, index);
    // Until a refresh the heuristic stays scaled by `cheapest_ever`, so the search may return a
    // different valid path.
    const bool is_heuristic_weaker =
        cheapest_ever < MoveGraph(problem.grid, problem.rules).cheapest_cost() ||
        GetParam().find("landmarks") != std::string::npos;
    const std::vector<Answer> fresh = ask_all(*choice.prepare(problem.grid).index, problem);
    std::string faults;
    for (std::size_t number = 0; number < fresh.size(); ++number) {
      const Query query = problem.queries[number];
      const Answer stale = ask(*old_solver, query);
      if (stale.reported != fresh[number].reported || stale.cells != fresh[number].cells) {
        faults += is_heuristic_weaker
                      ? fault_in(stale, problem.step_rules(), query, choice.promise())
                      : "the answers differ";
      }
    }
    index.refresh(Job());
    return faults + (ask_all(index, problem) == fresh ? "" : "the answers differ after a refresh");
  });
}

INSTANTIATE_TEST_SUITE_P(Catalog, UpdateContract,
                         testing::ValuesIn(contenders_with(Feature::update)), test_name);

struct Witness final : SearchObserver {
  void on_reach(Point at, Point parent, double, double) override {
    reached.emplace(at.x, at.y);
    is_in_order = is_in_order && reached.contains({parent.x, parent.y});
  }
  void on_expand(Point at) override {
    ++expanded;
    is_in_order = is_in_order && reached.contains({at.x, at.y});
  }

  std::set<std::pair<int, int>> reached;
  std::uint64_t expanded = 0;
  bool is_in_order = true;
};

using TraceContract = Contract;

TEST_P(TraceContract, AnObserverHearsEveryExpansionAndChangesNothing) {
  expect_clause(
      6,
      [](const AlgorithmChoice&, const Index& index, const Problem& problem) {
        const std::unique_ptr<Solver> solver = index.make_solver();
        const bool holds = std::ranges::all_of(problem.queries, [&](Query query) {
          Witness witness;
          solver->observe(&witness);
          const Answer watched = ask(*solver, query);
          solver->observe(nullptr);
          return watched == ask(*solver, query) && witness.is_in_order &&
                 witness.expanded == watched.counters.expanded;
        });
        return holds ? "" : "the trace is not the search";
      },
      Feature::trace);
}

INSTANTIATE_TEST_SUITE_P(Catalog, TraceContract, testing::ValuesIn(contenders_with(Feature::trace)),
                         test_name);

}  // namespace
}  // namespace gridpath
