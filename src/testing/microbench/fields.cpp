#include <benchmark/benchmark.h>

#include <array>
#include <chrono>
#include <queue>

#include "bench/statistics.hpp"
#include "grid/move_graph.hpp"
#include "gridpath/pathfinder.hpp"
#include "support/random.hpp"
#include "testing/microbench/suites.hpp"

// Each benchmark here times gridpath and a baseline alternately, and reports their ratio as
// `speed_up`.

namespace gridpath::microbench {
namespace {

template <class Work>
double seconds_for(Work work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

/// Fills `costs` by the baseline: Dijkstra's algorithm with a binary heap, on gridpath's move
/// table.
void flood_by_heap(const MoveGraph& graph, Point source, std::vector<double>& costs) {
  using Entry = std::pair<double, CellIndex>;
  const auto is_later = [](const Entry& one, const Entry& other) {
    return one.first > other.first;
  };
  std::priority_queue<Entry, std::vector<Entry>, decltype(is_later)> open;
  costs.assign(graph.extent().cell_count(), wall);
  open.emplace(costs[graph.extent().index_of(source)] = 0, graph.extent().index_of(source));
  while (!open.empty()) {
    const auto [cost, cell] = open.top();
    open.pop();
    for (const Direction direction : cost == costs[cell] ? graph.moves(cell) : DirectionSet()) {
      const CellIndex next = graph.neighbour(cell, direction);
      if (const double offer = cost + (graph.step_cost(cell, direction)); offer < costs[next]) {
        open.emplace(costs[next] = offer, next);
      }
    }
  }
}

Point any_start(const Workload& workload, Random& random) {
  return workload.queries[random.below(workload.queries.size())].start;
}

void whole_field(benchmark::State& state, const Workload* workload) {
  const Rules rules{state.range() == 4 ? Moves::four : Moves::eight};
  const MoveGraph graph(workload->grid, rules);
  Field field(Pathfinder(workload->grid.view(), "field", rules));
  std::vector<double> costs;
  Random random(1);
  double ours = 0;
  double heap = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const Point source = any_start(*workload, random);
    heap += seconds_for([&] { flood_by_heap(graph, source, costs); });
    const double time = seconds_for([&] { field.compute(Flow::from, {&source, 1}); });
    state.SetIterationTime(time);
    ours += time;
    if (!std::ranges::equal(costs, field.costs())) {
      state.SkipWithError("the fields differ");
    }
  }
  state.counters["speed_up"] = heap / ours;
}

/// Reports the median speed-up of repairing a field over computing a new one, after a building of 8
/// by 8 cells is added.
void mending(benchmark::State& state, const Workload* workload) {
  const Grid& grid = workload->grid;
  Pathfinder pathfinder(grid.view(), "field");
  Field mended(pathfinder);
  Field fresh(pathfinder);
  Random random(1);
  std::vector<double> ratios;
  for ([[maybe_unused]] auto iteration : state) {
    const std::array goal{any_start(*workload, random)};
    const Area site = square_at(any_start(*workload, random), 8).grown(0, 0, grid.extent());
    std::vector<CellCost> before;
    for_each_point(site, [&](Point cell) { before.push_back({cell, grid.cost(cell)}); });
    mended.compute(Flow::to, goal);
    pathfinder.fill({site.first, site.extent().width, site.extent().height}, wall);
    const double time = seconds_for([&] { mended.mend(); });
    state.SetIterationTime(time);
    ratios.push_back(seconds_for([&] { fresh.compute(Flow::to, goal); }) / time);
    if (!std::ranges::equal(mended.costs(), fresh.costs())) {
      state.SkipWithError("the fields differ");
    }
    pathfinder.set_costs(before);
  }
  state.counters["speed_up"] = median(std::span(ratios));
}

/// Reports the speed-up of a `hub` distance matrix over querying its pairs one by one.
void hub_matrix(benchmark::State& state, const Workload* workload) {
  const Grid& grid = workload->grid;
  const Pathfinder pathfinder(grid.view(), "hub");
  Search search(pathfinder);
  Random random(1);
  std::vector<Point> points;
  while (points.size() < 1000) {
    if (const Point cell{random.below(grid.width()), random.below(grid.height())};
        grid.is_free(cell)) {
      points.push_back(cell);
    }
  }
  for ([[maybe_unused]] auto iteration : state) {
    const double time =
        seconds_for([&] { benchmark::DoNotOptimize(pathfinder.matrix(points, points)); });
    state.SetIterationTime(time);
    state.counters["speed_up"] = seconds_for([&] {
                                   for (const Point from : points) {
                                     for (const Point to : points) {
                                       search.find(from, to);
                                     }
                                   }
                                 }) /
                                 time;
  }
}

}  // namespace

void add_fields(const Workload& workload) {
  const auto add = [&](const std::string& kind, void (*run)(benchmark::State&, const Workload*),
                       int iterations) {
    return benchmark::RegisterBenchmark((kind + "/" + workload.name).c_str(), run, &workload)
        ->Iterations(iterations)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
  };
  add("field", whole_field, 30)->Arg(4)->Arg(8);
  add("mend", mending, 60);
  add("matrix", hub_matrix, 1);
}

}  // namespace gridpath::microbench
