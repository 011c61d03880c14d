// Usage: gridpath_microbench [--benchmark_...] [SCENARIO|FOLDER...]

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "bench/plan.hpp"
#include "formats/map_file.hpp"
#include "testing/microbench/suites.hpp"

namespace gridpath::microbench {
namespace {

constexpr std::size_t sample_size = 200;

std::vector<Query> sample(const std::vector<ScenarioRow>& rows) {
  std::vector<Query> queries(std::min(sample_size, rows.size()));
  for (std::size_t index = 0; index < queries.size(); ++index) {
    queries[index] = rows[index * rows.size() / queries.size()].query;
  }
  return queries;
}

std::vector<Workload> load_workloads(const BenchSettings& settings) {
  std::vector<Workload> workloads;
  for (const PlannedScenario& scenario : make_plan(settings).scenarios) {
    const std::filesystem::path& map = scenario.maps.front().path;
    if (map == scenario.path) {
      continue;  // A dynamic scenario has no single map, so it is skipped.
    }
    workloads.push_back({.name = map.stem().string(),
                         .map = map,
                         .grid = read_map(map).grid,
                         .queries = sample(selected_queries(scenario, settings)->front().rows)});
  }
  return workloads;
}

void run(std::vector<std::filesystem::path> inputs) {
  if (inputs.empty()) {
    inputs.emplace_back(BUNDLED_SCENARIOS);
  }
  const std::vector<Workload> workloads = load_workloads({.inputs = std::move(inputs)});
  for (const Workload& workload : workloads) {
    add_loading(workload);
    add_algorithms(workload);
    add_edits(workload);
    add_odd_cells(workload);
    add_fields(workload);
    add_links(workload);
    add_crowds(workload);
  }
  add_open_lists();
  add_strategy_game();
  benchmark::RunSpecifiedBenchmarks();
}

}  // namespace
}  // namespace gridpath::microbench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  try {
    gridpath::microbench::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
  }
}
