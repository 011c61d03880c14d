#pragma once

#include <span>
#include <string_view>

#include "algorithms/common/algorithm.hpp"

namespace gridpath {

/// Returns every algorithm. Help texts, error messages, benchmarks and tests all read this list.
[[nodiscard]] std::span<const Algorithm> catalog();

/// Returns the algorithm called `name`, or throws an `Error` that lists the known names.
[[nodiscard]] const Algorithm& find_algorithm(std::string_view name);

/// Returns a rule or a kind of map that `support` cannot honour, such as "moves=4", or nothing.
[[nodiscard]] std::optional<std::string> unsupported(const Capabilities& support, Rules rules,
                                                     bool has_costs, Spelling spell);

/// Returns the entries that need shared libraries. io/host defines this function, and the library
/// of the core alone takes it from api/no_host.cpp.
[[nodiscard]] std::vector<Algorithm> hosted_algorithms();

}  // namespace gridpath
