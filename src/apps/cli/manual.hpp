#pragma once

#include <string>

#include "cli/common/command.hpp"

namespace gridpath::cli {

// Both are made from the same definitions as `--help`.

/// In roff.
[[nodiscard]] std::string man_page(const Command& root);
[[nodiscard]] std::string bash_completion(const Command& root);

}  // namespace gridpath::cli
