#pragma once

#include <filesystem>

#include "cli/commands/solve/solve_runner.hpp"
#include "cli/common/command.hpp"

namespace gridpath::cli {

/// Answers each line of `queries` with a line of JSON as it arrives. A path query takes `via` and
/// `within` from `usual` unless its line gives them.
[[nodiscard]] Exit answer_lines(const std::filesystem::path& queries,
                                const std::filesystem::path& output, const Itinerary& usual,
                                SolveSession& session);

}  // namespace gridpath::cli
