#pragma once

#include <optional>
#include <string>

#include "bench/plan.hpp"
#include "bench/recorder.hpp"
#include "bench/records.hpp"
#include "bench/settings.hpp"

namespace gridpath {

struct BenchOutcome {
  EndRecord counts;
  /// If one algorithm exceeded a size limit on every map while others ran, this holds its error.
  std::optional<std::string> refusal;
};

/// Runs and checks every query of the plan that is not among the `earlier` ones, one map at a time.
/// The counts include the earlier records.
BenchOutcome run_bench(const Plan& plan, const BenchSettings& settings,
                       const CompletedRecords& earlier, BenchListener& listener);

}  // namespace gridpath
