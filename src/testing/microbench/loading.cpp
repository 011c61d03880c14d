#include <benchmark/benchmark.h>

#include "algorithms/choice.hpp"
#include "formats/map_file.hpp"
#include "testing/microbench/suites.hpp"

namespace gridpath::microbench {
namespace {

void load(benchmark::State& state, const Workload* workload) {
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(read_map(workload->map));
  }
  state.SetBytesProcessed(state.iterations() *
                          static_cast<std::int64_t>(std::filesystem::file_size(workload->map)));
}

void prepare(benchmark::State& state, const Workload* workload) {
  const AlgorithmChoice choice("auto");
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(choice.prepare(workload->grid));
  }
}

}  // namespace

void add_loading(const Workload& workload) {
  benchmark::RegisterBenchmark(("load/" + workload.name).c_str(), load, &workload)
      ->Unit(benchmark::kMicrosecond);
  benchmark::RegisterBenchmark(("prepare/" + workload.name).c_str(), prepare, &workload)
      ->Unit(benchmark::kMicrosecond);
}

}  // namespace gridpath::microbench
