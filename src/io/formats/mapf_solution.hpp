#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include "gridpath/basics.hpp"

namespace gridpath {

/// Reads lines `t:(x,y),(x,y),` and returns each agent's cell at each tick. The lines `key=value`
/// that solvers write above them are skipped.
[[nodiscard]] std::vector<std::vector<Point>> read_mapf_solution(const std::filesystem::path& path,
                                                                 std::size_t agents);

}  // namespace gridpath
