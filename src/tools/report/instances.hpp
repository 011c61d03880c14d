#pragma once

#include <span>
#include <string>

#include "report/comparison.hpp"
#include "report/json.hpp"
#include "report/table.hpp"

// The results of the multi-agent benchmark.

namespace gridpath {

/// A row for each map, planner and number of agents, over the scenarios.
[[nodiscard]] Json instance_rows(std::span<const InstanceRecord> instances);
[[nodiscard]] Table instance_table(const Json& rows);

/// Holds each planner to the instances that it solved, and to their sums of costs. Throws an
/// `Error` for limits on time or expanded nodes, which such results cannot be held to.
void compare_instances(const Results& before, const Results& after, const Limits& limits,
                       Comparison& comparison);

}  // namespace gridpath
