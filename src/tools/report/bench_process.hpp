#pragma once

#include <string>
#include <vector>

#include "report/results.hpp"

namespace gridpath {

/// Runs `program bench` with these arguments, and returns its results. The program may be any
/// version of gridpath. Throws an `Error` with the program's message if it does not finish its run.
[[nodiscard]] Results run_bench_process(const std::string& program,
                                        const std::vector<std::string>& arguments);

}  // namespace gridpath
