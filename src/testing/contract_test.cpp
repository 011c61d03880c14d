// These tests check what every algorithm must guarantee. They run on each entry of the catalog.

#include "testing/contract.hpp"

#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <thread>

#include "algorithms/choice.hpp"
#include "check/checker.hpp"
#include "grid/path.hpp"
#include "grid/point.hpp"
#include "grid/rules.hpp"
#include "search/index.hpp"
#include "search/solver.hpp"
#include "support/job.hpp"
#include "support/names.hpp"
#include "support/vector_level.hpp"
#include "testing/allocations.hpp"
#include "testing/arbitrary.hpp"
#include "testing/fixtures.hpp"

namespace gridpath {
namespace {

TEST_P(Contract, PathsAreLegalAndThePromiseHolds) {
  expect_clause(has_few_rule_sets() ? 600 : 50, [](const AlgorithmChoice& choice,
                                                   const Index& index, const Problem& problem) {
    const std::unique_ptr<Solver> solver = index.make_solver();
    std::string faults;
    for (const Query query : problem.queries) {
      faults += fault_in(ask(*solver, query), problem.step_rules(), query, choice.promise());
    }
    return faults;
  });
}

TEST_P(Contract, AReusedSolverEqualsAFreshOne) {
  expect_clause(20, [](const AlgorithmChoice&, const Index& index, const Problem& problem) {
    const std::unique_ptr<Solver> reused = index.make_solver();
    const bool same = std::ranges::all_of(problem.queries, [&](Query query) {
      reused->start({query.goal, problem.queries.front().start});
      // A search that is abandoned half-way must not affect the next one either.
      reused->advance(3);
      return ask(*reused, query) == ask(*index.make_solver(), query);
    });
    return same ? "" : "the answers differ";
  });
}

TEST_P(Contract, TwoThreadsEqualOne) {
  expect_clause(10, [](const AlgorithmChoice&, const Index& index, const Problem& problem) {
    std::vector<Answer> theirs;
    std::jthread other([&] { theirs = ask_all(index, problem); });
    const std::vector<Answer> ours = ask_all(index, problem);
    other.join();
    return ours == theirs && ours == ask_all(index, problem) ? "" : "the answers differ";
  });
}

TEST_P(Contract, AWarmSolverAllocatesNothing) {
  expect_clause(10, [](const AlgorithmChoice&, const Index& index, const Problem& problem) {
    const std::unique_ptr<Solver> solver = index.make_solver();
    const auto allocations_in_a_pass = [&] {
      const std::size_t before = allocation_count();
      for (const Query query : problem.queries) {
        solver->solve(query);
        std::ignore = solver->path(PathForm::cells);
        std::ignore = solver->path(PathForm::turns);
      }
      return allocation_count() - before;
    };
    allocations_in_a_pass();
    return allocations_in_a_pass() == 0 ? "" : "it allocated";
  });
}

TEST_P(Contract, EveryVectorLevelGivesTheSameStatusAndCost) {
  expect_clause(has_few_rule_sets() ? 30 : 1,
                [](const AlgorithmChoice&, const Index& index, const Problem& problem) {
                  const std::vector<Answer> best = ask_all(index, problem);
                  bool same = true;
                  for (int level = 0; level <= static_cast<int>(best_vector_level()); ++level) {
                    vector_level = static_cast<VectorLevel>(level);
                    same = same && std::ranges::equal(ask_all(index, problem), best, {},
                                                      &Answer::reported, &Answer::reported);
                  }
                  return same ? "" : "the claims differ";
                });
}

TEST_P(Contract, EveryVectorLevelEqualsTheScalarCode) {
  expect_clause(has_few_rule_sets() ? 60 : 3, [](const AlgorithmChoice&, const Index& index,
                                                 const Problem& problem) {
    vector_level = VectorLevel::baseline;
    const std::vector<Answer> scalar = ask_all(index, problem);
    std::string faults;
    for (int level = 1; level <= static_cast<int>(best_vector_level()); ++level) {
      vector_level = static_cast<VectorLevel>(level);
      faults += ask_all(index, problem) == scalar ? "" : gridpath::name_of(vector_level);
    }
    return faults;
  });
}

bool can_be_smoothed(Rules rules) {
  return rules.moves == Moves::eight && rules.corners == Corners::forbid &&
         rules.elevation == nullptr && !has_true_lengths(rules) && is_regular(rules);
}

std::string fault_in_smoothing(Solver& solver, const Problem& problem, Query query) {
  const Answer rough = ask(solver, query);
  const std::string error = error_of([&] { solver.smooth(); });
  const Answer taut = answer_of(solver, rough.reported.status);
  if (!can_be_smoothed(problem.rules)) {
    return error.starts_with("smoothing needs") && taut == rough ? "" : "it was not refused";
  }
  if (error != "no error" || (has_path(rough.reported.status) && !taut.is_any_angle)) {
    return "it was not smoothed: " + error;
  }
  return check_path(problem.step_rules(), query, taut.reported, taut.turns,
                    solver.form_given(PathForm::turns))
      .value_or(taut.reported.cost <=
                        rough.reported.cost + 1e-9 +
                            (problem.grid.has_costs() ? 1e-11 * rough.reported.cost : 0)
                    ? ""
                    : "it is dearer");
}

TEST_P(Contract, SmoothingGivesAClearPathThatIsNeverDearerOrIsRefused) {
  expect_clause([](Rules rules, bool) { return can_be_smoothed(rules) ? 25 : 2; },
                [](const AlgorithmChoice&, const Index& index, const Problem& problem) {
                  const std::unique_ptr<Solver> solver = index.make_solver();
                  std::string faults;
                  for (const Query query : problem.queries) {
                    faults += fault_in_smoothing(*solver, problem, query);
                  }
                  return faults;
                });
}

INSTANTIATE_TEST_SUITE_P(Catalog, Contract, testing::ValuesIn(contenders()), test_name);

TEST(AllocationCount, SeesAnAllocation) {
  const std::size_t before = allocation_count();
  const Grid grid({40, 40});
  EXPECT_GT(allocation_count(), before);
}

}  // namespace
}  // namespace gridpath
