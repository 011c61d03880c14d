#pragma once

#include <string>
#include <vector>

#include "gridpath/grid/point.hpp"

namespace gridpath {

/// The `solve` command that asks a query again.
std::string replay_command(const std::string& map, Query query, const std::string& choice,
                           const std::vector<std::string>& solve_options);

[[nodiscard]] std::string solve_command_for(const std::string& map,
                                            const std::vector<std::string>& options);

}  // namespace gridpath
