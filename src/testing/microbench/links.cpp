#include "generate/links.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "gridpath/pathfinder.hpp"
#include "testing/microbench/suites.hpp"

namespace gridpath::microbench {
namespace {

struct GraphKind {
  const char* name;
  LinkRecipe links;
  Topology topology = Topology::square;
};

/// Times the workload's queries on its map with random links, or as hexagons.
void run_on_graph(benchmark::State& state, const Workload* workload, GraphKind kind,
                  const char* algorithm) {
  const Links links = generate_links(workload->grid, {}, kind.links);
  Search search(
      Pathfinder(workload->grid.view(), algorithm,
                 {.links = links.size() == 0 ? nullptr : &links, .topology = kind.topology}));
  for ([[maybe_unused]] auto iteration : state) {
    for (const auto [start, goal] : workload->queries) {
      benchmark::DoNotOptimize(search.find(start, goal));
    }
  }
  state.counters["per_query"] = {
      static_cast<double>(workload->queries.size()),
      benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

}  // namespace

void add_links(const Workload& workload) {
  for (const GraphKind& kind :
       {GraphKind{"fences", {.fences = 500, .one_way_steps = 500}},
        GraphKind{"portals", {.portals = 100}}, GraphKind{"hexagons", {}, Topology::odd_r}}) {
    for (const char* const algorithm : {"astar", "sweep", "overlay", "hub"}) {
      benchmark::RegisterBenchmark(
          fmt::format("links/{}/{}/{}", workload.name, kind.name, algorithm).c_str(), run_on_graph,
          &workload, kind, algorithm)
          ->Unit(benchmark::kMillisecond)
          ->Iterations(3);
    }
  }
}

}  // namespace gridpath::microbench
