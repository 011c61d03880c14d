#pragma once

#include "bench/records.hpp"
#include "check/checker.hpp"
#include "simulate/run.hpp"

namespace gridpath {

/// Returns the record of a run in which the checker has found `fault`, without its times.
[[nodiscard]] InstanceRecord instance_record(const BenchCase& bench_case, const WorldRun& run,
                                             const Fault& fault);

}  // namespace gridpath
