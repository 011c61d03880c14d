// What every algorithm owes its callers. An entry of the catalog is tested here by being listed.

#include <gtest/gtest.h>

#include <thread>

#include "gridpath/support/names.hpp"
#include "gridpath/support/parallel.hpp"
#include "gridpath/support/vector_level.hpp"
#include "testing/allocations.hpp"
#include "testing/arbitrary.hpp"
#include "testing/fixtures.hpp"

namespace gridpath {
namespace {

std::vector<Answer> ask_all(const Index& index, const Problem& problem,
                            std::uint64_t slice = Solver::unlimited) {
  const std::unique_ptr<Solver> solver = index.make_solver();
  std::vector<Answer> answers(problem.queries.size());
  std::ranges::transform(problem.queries, answers.begin(),
                         [&](Query query) { return ask(*solver, query, slice); });
  return answers;
}

/// Every algorithm, and the arguments that take one down another path through the code.
std::vector<std::string> contenders() {
  std::vector<std::string> texts = every_algorithm();
  texts.insert(texts.end(), {"astar:heuristic=manhattan", "astar:heuristic=octile",
                             "astar:heuristic=euclidean", "astar:heuristic=chebyshev",
                             "astar:weight=1.2", "astar:weight=3:heuristic=euclidean"});
  return texts;
}

/// Those that declare a feature.
std::vector<std::string> contenders_with(Feature feature) {
  std::vector<std::string> texts = contenders();
  std::erase_if(texts, [&](const std::string& text) { return !Choice(text).has(feature); });
  return texts;
}

std::string test_name(const testing::TestParamInfo<std::string>& info) {
  std::string name = info.param.substr(0, info.param.find('/'));
  std::ranges::replace_if(name, [](char letter) { return std::isalnum(letter) == 0; }, '_');
  return name;
}

class Contract : public testing::TestWithParam<std::string> {
 protected:
  using Clause = std::function<std::string(const Choice&, const Index&, const Problem&)>;

  /// Such an algorithm gets more cases under each.
  static bool has_few_rule_sets() { return Choice(GetParam()).refusal(true).has_value(); }

  /// Under each rule set that the algorithm supports, with and without costs.
  static void expect_clause(int cases, const Clause& clause) {
    for (const Rules rules : every_rule_set()) {
      for (const bool with_costs : {false, true}) {
        if (Choice(GetParam(), rules).refusal(with_costs)) {
          continue;
        }
        expect_always(rules, with_costs, cases, [&](const Problem& problem) {
          const Choice choice(GetParam(), problem.rules);
          Prepared prepared;
          // ThreadSanitizer cannot see how the pool synchronises, and would raise false alarms.
          with_pool_size(1, [&] { prepared = choice.prepare(problem.grid); });
          return clause(choice, *prepared.index, problem);
        });
      }
    }
  }
};

TEST_P(Contract, PathsAreLegalAndThePromiseHolds) {
  expect_clause(has_few_rule_sets() ? 600 : 50, [](const Choice& choice, const Index& index,
                                                   const Problem& problem) {
    const std::unique_ptr<Solver> solver = index.make_solver();
    std::string faults;
    for (const Query query : problem.queries) {
      faults += fault_in(ask(*solver, query), problem.step_rules(), query, choice.promise());
    }
    return faults;
  });
}

TEST_P(Contract, AReusedSolverEqualsAFreshOne) {
  expect_clause(20, [](const Choice&, const Index& index, const Problem& problem) {
    const std::unique_ptr<Solver> reused = index.make_solver();
    const bool same = std::ranges::all_of(problem.queries, [&](Query query) {
      reused->start({query.goal, problem.queries.front().start});
      reused->advance(3);  // A search that is dropped half-way must leave nothing behind either.
      return ask(*reused, query) == ask(*index.make_solver(), query);
    });
    return same ? "" : "the answers differ";
  });
}

TEST_P(Contract, TwoThreadsEqualOne) {
  expect_clause(10, [](const Choice&, const Index& index, const Problem& problem) {
    std::vector<Answer> theirs;
    std::jthread other([&] { theirs = ask_all(index, problem); });
    const std::vector<Answer> ours = ask_all(index, problem);
    other.join();
    return ours == theirs && ours == ask_all(index, problem) ? "" : "the answers differ";
  });
}

TEST_P(Contract, AWarmSolverAllocatesNothing) {
  expect_clause(10, [](const Choice&, const Index& index, const Problem& problem) {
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

TEST_P(Contract, EveryVectorLevelEqualsTheScalarCode) {
  expect_clause(
      has_few_rule_sets() ? 60 : 3, [](const Choice&, const Index& index, const Problem& problem) {
        set_vector_level(VectorLevel::baseline);
        const std::vector<Answer> scalar = ask_all(index, problem);
        std::string faults;
        for (int level = 1; level <= static_cast<int>(best_vector_level()); ++level) {
          set_vector_level(static_cast<VectorLevel>(level));
          faults += ask_all(index, problem) == scalar ? "" : gridpath::name_of(vector_level());
        }
        return faults;
      });
}

INSTANTIATE_TEST_SUITE_P(Catalog, Contract, testing::ValuesIn(contenders()), test_name);

using SliceContract = Contract;

TEST_P(SliceContract, SlicedEqualsWhole) {
  expect_clause(15, [](const Choice&, const Index& index, const Problem& problem) {
    const std::vector<Answer> whole = ask_all(index, problem);
    return whole == ask_all(index, problem, 1) && whole == ask_all(index, problem, 7)
               ? ""
               : "the answers differ";
  });
}

TEST_P(SliceContract, ASliceKeepsToItsBudget) {
  expect_clause(10, [](const Choice&, const Index& index, const Problem& problem) {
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
  expect_clause(20, [](const Choice& choice, const Index& built, const Problem& problem) {
    const TempFolder folder;
    std::ignore = choice.prepare(problem.grid, {.cache = folder.path()});
    const Prepared loaded = choice.prepare(problem.grid, {.cache = folder.path()});
    const bool same = loaded.cached && loaded.index->bytes() == built.bytes() &&
                      ask_all(*loaded.index, problem) == ask_all(built, problem);
    return same ? "" : "the indexes differ";
  });
}

TEST_P(CacheContract, TheFileIsTheSameOnAnyNumberOfThreads) {
  expect_clause(10, [](const Choice& choice, const Index&, const Problem& problem) {
    const auto file_built_on = [&](std::size_t threads) {
      const TempFolder folder;
      with_pool_size(threads,
                     [&] { std::ignore = choice.prepare(problem.grid, {.cache = folder.path()}); });
      return contents_of(*std::filesystem::directory_iterator(folder.path()));
    };
    return file_built_on(1) == file_built_on(3) ? "" : "the files differ";
  });
}

INSTANTIATE_TEST_SUITE_P(Catalog, CacheContract, testing::ValuesIn(contenders_with(Feature::cache)),
                         test_name);

TEST(AllocationCount, SeesAnAllocation) {
  const std::size_t before = allocation_count();
  const Grid grid({40, 40});
  EXPECT_GT(allocation_count(), before);
}

}  // namespace
}  // namespace gridpath
