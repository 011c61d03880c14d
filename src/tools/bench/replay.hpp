#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/records.hpp"
#include "grid/point.hpp"

namespace gridpath {

/// Returns a file's name, spelled so that a command does not take it for an option.
[[nodiscard]] std::string as_operand(const std::string& file);

/// Returns the `solve` command (for a dynamic scenario, `bench`) that reruns the query with the
/// algorithm `choice`. The command fails if the answer is wrong, or costs more than `fail_above`.
std::string replay_command(const std::string& map, const QueryRecord& record,
                           const std::string& choice, const std::vector<std::string>& solve_options,
                           std::optional<double> fail_above = {});

/// Returns a `solve` command with these options. An empty `map` is left out, as for even ground.
[[nodiscard]] std::string solve_command_for(const std::string& map,
                                            const std::vector<std::string>& options);

}  // namespace gridpath
