#pragma once

#include <filesystem>

#include "cli/commands/solve/solve_runner.hpp"
#include "cli/common/command.hpp"

namespace gridpath::cli {

/// Answers each line of the file `queries` with a line of JSON in `output`, as it arrives. A path
/// query takes its waypoints and its goal distance from `usual` unless its line gives them. An edit
/// changes the map for all later lines.
[[nodiscard]] Exit answer_lines(const std::filesystem::path& queries,
                                const std::filesystem::path& output, const Itinerary& usual,
                                SolveSession& session);

}  // namespace gridpath::cli
