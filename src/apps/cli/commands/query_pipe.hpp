#pragma once

#include <filesystem>

#include "cli/commands/solvers.hpp"
#include "cli/common/command.hpp"

namespace gridpath::cli {

/// Answers each line as it arrives. A path whose line does not say otherwise has the `via` and the
/// `within` of `usual`.
[[nodiscard]] Exit answer_lines(const std::filesystem::path& queries,
                                const std::filesystem::path& output, const Course& usual,
                                Solvers& solvers);

}  // namespace gridpath::cli
