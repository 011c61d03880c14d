#pragma once

#include <string>
#include <vector>

namespace gridpath {

/// Returns the algorithms, with each one that has the parameter of `sweep` and does not set it
/// repeated for each value. `sweep` is "KEY=A,B,C". Throws an `Error` if no algorithm is repeated.
[[nodiscard]] std::vector<std::string> sweep_parameter(const std::vector<std::string>& algorithms,
                                                       std::string_view sweep);

}  // namespace gridpath
