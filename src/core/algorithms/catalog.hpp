#pragma once

#include <span>
#include <string_view>

#include "algorithms/common/algorithm.hpp"

namespace gridpath {

/// Returns every algorithm. Help, `list`, refusals, the benchmarks and the contract suite read
/// this.
[[nodiscard]] std::span<const Algorithm> catalog();

/// Throws an `Error` that lists the known names if `name` is not one of them.
[[nodiscard]] const Algorithm& find_algorithm(std::string_view name);

/// Returns a rule or a kind of map that `support` cannot honour, such as "moves=4", or nothing.
[[nodiscard]] std::optional<std::string> unsupported(const Capabilities& support, Rules rules,
                                                     bool has_costs, Spelling spell);

/// Returns the entries that need shared libraries. io/host defines this function, and the library
/// of the core alone takes it from api/no_host.cpp.
[[nodiscard]] std::vector<Algorithm> hosted_algorithms();

}  // namespace gridpath
