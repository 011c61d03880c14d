#pragma once

#include <span>
#include <string_view>

#include "algorithms/common/algorithm.hpp"

namespace gridpath {

/// Every algorithm. Help, `list`, refusals, the benchmarks and the contract suite all read this.
[[nodiscard]] std::span<const Algorithm> catalog();

/// Throws an `Error` that lists the known names if `name` is not one of them.
[[nodiscard]] const Algorithm& find_algorithm(std::string_view name);

/// What `support` cannot honour of these rules and this map, such as "moves=4", or nothing.
[[nodiscard]] std::optional<std::string> unsupported(const Capabilities& support, Rules rules,
                                                     bool has_costs, Spelling spell);

}  // namespace gridpath
