#include "simulate/instance_record.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gridpath {

InstanceRecord instance_record(const BenchCase& bench_case, const WorldRun& run,
                               const Fault& fault) {
  const auto failure = std::ranges::find_if(run.units, is_failure, &UnitRun::outcome);
  // A lifelong run is judged by its tasks alone, as another solver's would be.
  InstanceRecord record{.bench_case = bench_case,
                        .agents = run.units.size(),
                        .is_solved = !fault && (run.is_lifelong || failure == run.units.end()),
                        .verdict = fault ? Verdict::wrong : Verdict::ok};
  if (fault || failure != run.units.end()) {
    record.reason = fault ? *fault
                          : fmt::format("agent {}: {}", failure - run.units.begin(),
                                        failure->reason.value_or(""));
  }
  if (run.is_lifelong) {
    record.ticks = run.ticks;
    record.tasks_done = fault ? std::nullopt : std::optional(run.tasks_done());
  } else if (record.is_solved) {
    record.sum_of_costs = run.sum_of_costs;
    record.lower_bound = run.lower_bound;
    record.makespan = run.makespan;
  }
  return record;
}

}  // namespace gridpath
