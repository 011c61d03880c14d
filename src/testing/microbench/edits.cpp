#include <benchmark/benchmark.h>

#include "gridpath/pathfinder.hpp"
#include "support/random.hpp"
#include "testing/microbench/suites.hpp"

namespace gridpath::microbench {
namespace {

/// Times map edits. Each iteration adds a building at a random place and removes it again.
void build_and_raze(benchmark::State& state, const Workload* workload, const char* algorithm) {
  const auto side = static_cast<int>(state.range());
  const Grid& grid = workload->grid;
  Pathfinder pathfinder(grid.view(), algorithm);
  Random random(1);
  for ([[maybe_unused]] auto iteration : state) {
    const Point start = workload->queries[random.below(workload->queries.size())].start;
    const CellRect site{start, std::min(side, grid.width() - start.x),
                        std::min(side, grid.height() - start.y)};
    std::vector<CellCost> before;
    for_each_point(Extent{site.width, site.height}, [&](Point offset) {
      before.push_back({start + offset, grid.cost(start + offset)});
    });
    pathfinder.fill(site, wall);
    pathfinder.set_costs(before);
  }
}

}  // namespace

void add_edits(const Workload& workload) {
  for (const char* const algorithm : {"auto", "overlay", "hpa"}) {
    const std::string name = std::string("edit/") + algorithm + "/" + workload.name;
    benchmark::RegisterBenchmark(name.c_str(), build_and_raze, &workload, algorithm)
        ->Arg(1)
        ->Arg(8)
        ->UseRealTime()
        ->Unit(benchmark::kMicrosecond);
  }
}

}  // namespace gridpath::microbench
