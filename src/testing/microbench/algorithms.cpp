#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <memory>
#include <string_view>

#include "algorithms/catalog.hpp"
#include "algorithms/choice.hpp"
#include "algorithms/common/algorithm.hpp"
#include "grid/point.hpp"
#include "gridpath/observer.hpp"
#include "search/fill_cells.hpp"
#include "search/solver.hpp"
#include "testing/microbench/suites.hpp"

namespace gridpath::microbench {
namespace {

/// Times `answer` on the workload. Each iteration is one pass over the queries.
template <class Answer>
void time_passes(benchmark::State& state, const Workload& workload, Answer answer) {
  for ([[maybe_unused]] auto iteration : state) {
    for (const Query query : workload.queries) {
      benchmark::DoNotOptimize(answer(query));
    }
  }
  state.counters["per_query"] = {
      static_cast<double>(workload.queries.size()),
      benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

/// Returns the algorithm's index of the workload's map. The last index is cached, since Google
/// Benchmark calls a function several times and some indexes are slow to build.
const Index& index_for(const Workload* workload, std::string_view algorithm) {
  static std::pair<const Workload*, std::string_view> kept_for;
  static std::unique_ptr<Index> kept;
  if (kept_for != std::pair(workload, algorithm)) {
    kept = AlgorithmChoice(algorithm).prepare(workload->grid).index;
    kept_for = {workload, algorithm};
  }
  return *kept;
}

void run_algorithm(benchmark::State& state, const Workload* workload, std::string_view algorithm) {
  const std::unique_ptr<Solver> solver = index_for(workload, algorithm).make_solver();
  time_passes(state, *workload, [&](Query query) {
    solver->solve(query);
    return solver->path().size();
  });
}

/// Times the queries with an observer that does nothing, to measure the overhead of tracing.
void run_traced(benchmark::State& state, const Workload* workload, std::string_view algorithm) {
  struct : SearchObserver {
    void on_reach(Point, Point, double, double) override {}
    void on_expand(Point) override {}
  } idle;
  const std::unique_ptr<Solver> solver = index_for(workload, algorithm).make_solver();
  solver->observe(&idle);
  time_passes(state, *workload, [&](Query query) {
    solver->solve(query);
    return solver->path().size();
  });
}

/// Times writing the cells of paths whose turns are known, which is a lower bound for any
/// algorithm.
void run_floor(benchmark::State& state, const Workload* workload) {
  const std::unique_ptr<Solver> solver = index_for(workload, "auto").make_solver();
  std::vector<std::vector<PackedPoint>> known;
  for (const Query query : workload->queries) {
    solver->solve(query);
    const PathView turns = solver->path(PathForm::turns);
    known.emplace_back(turns.begin(), turns.end());
  }
  Path cells;
  std::size_t next = 0;
  time_passes(state, *workload, [&](Query) {
    if (!known[next].empty()) {
      fill_cells(known[next], cells);
    }
    next = next + 1 == known.size() ? 0 : next + 1;
    return cells.size();
  });
}

}  // namespace

void add_algorithms(const Workload& workload) {
  const auto add = [&](std::string_view name, auto... run) {
    benchmark::RegisterBenchmark(fmt::format("query/{}/{}", workload.name, name).c_str(), run...)
        ->Unit(benchmark::kMillisecond);
  };
  add("floor", run_floor, &workload);
  add("astar:landmarks=16", run_algorithm, &workload, "astar:landmarks=16");
  for (const Algorithm& algorithm : catalog()) {
    if (algorithm.delegate == nullptr && !algorithm.is_plugin &&
        !AlgorithmChoice(algorithm.name).refusal(workload.grid)) {
      add(algorithm.name, run_algorithm, &workload, algorithm.name);
      if (algorithm.has(Feature::trace)) {
        add(fmt::format("{}/traced", algorithm.name), run_traced, &workload, algorithm.name);
      }
    }
  }
}

}  // namespace gridpath::microbench
