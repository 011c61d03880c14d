#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include "gridpath/basics.hpp"

namespace gridpath {

/// Reads lines `t:(x,y),(x,y),` into each agent's cell at each tick. Lines `key=value`, which
/// solvers write above them, are passed over.
[[nodiscard]] std::vector<std::vector<Point>> read_mapf_solution(const std::filesystem::path& path,
                                                                 std::size_t agents);

}  // namespace gridpath
