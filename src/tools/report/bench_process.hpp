#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/results.hpp"

namespace gridpath {

/// Runs `program bench` with these arguments, and returns its results, or nothing if it had to be
/// killed after `seconds`. The program may be any version of gridpath. Throws an `Error` with the
/// program's message if it fails.
[[nodiscard]] std::optional<Results> run_bench_process(const std::string& program,
                                                       const std::vector<std::string>& arguments,
                                                       double seconds);

}  // namespace gridpath
