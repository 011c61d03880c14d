#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <string_view>
#include <vector>

#include "grid/area.hpp"
#include "gridpath/pathfinder.hpp"
#include "gridpath/search.hpp"
#include "support/random.hpp"
#include "testing/microbench/suites.hpp"

namespace gridpath::microbench {
namespace {

/// Returns up to 100 free cells, which are "scattered", lie along a "road", or form a "patch".
std::vector<Point> odd_cells_on(const Workload& workload, std::string_view shape) {
  const Grid& grid = workload.grid;
  const Query middle = workload.queries[workload.queries.size() / 2];
  std::vector<Point> cells;
  if (shape == "road") {
    Search search(Pathfinder(grid.view(), "jps"));
    search.find(middle.start, middle.goal);
    cells.assign(search.path().begin(), search.path().end());
  } else if (shape == "patch") {
    for_each_point(square_at(middle.start, 10), [&](Point cell) { cells.push_back(cell); });
  } else {
    Random random(1);
    for (int tries = 0; tries < 10'000; ++tries) {
      cells.push_back({random.below(grid.width()), random.below(grid.height())});
    }
  }
  std::erase_if(cells, [&](Point cell) { return !grid.is_free(cell); });
  cells.resize(std::min<std::size_t>(cells.size(), 100));
  return cells;
}

/// Times `jps` on a plain map that edits have given odd cells. Each iteration is one pass.
void query_among_odd_cells(benchmark::State& state, const Workload* workload, const char* shape,
                           double cost) {
  Pathfinder pathfinder(workload->grid.view(), "jps");
  for (const Point cell : odd_cells_on(*workload, shape)) {
    pathfinder.set_cost(cell, cost);
  }
  Search search(pathfinder);
  for ([[maybe_unused]] auto iteration : state) {
    for (const Query query : workload->queries) {
      search.find(query.start, query.goal);
      benchmark::DoNotOptimize(search.path().size());
    }
  }
}

}  // namespace

void add_odd_cells(const Workload& workload) {
  if (workload.grid.has_costs()) {
    return;
  }
  const auto add = [&](std::string_view name, const char* shape, double cost) {
    benchmark::RegisterBenchmark(fmt::format("odd_cells/{}/{}", workload.name, name).c_str(),
                                 query_among_odd_cells, &workload, shape, cost)
        ->Unit(benchmark::kMillisecond);
  };
  add("none", "patch", 1);
  for (const char* const shape : {"scattered", "road", "patch"}) {
    for (const double cost : {0.001, 0.5, 5.0}) {
      add(fmt::format("{}/{}", shape, cost), shape, cost);
    }
  }
}

}  // namespace gridpath::microbench
