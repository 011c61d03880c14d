#pragma once

#include <string>

#include "cli/common/command.hpp"

namespace gridpath::cli {

// The man page, in roff, and the completion script come from the same definitions as `--help`.

[[nodiscard]] std::string man_page(const Command& root);
[[nodiscard]] std::string bash_completion(const Command& root);

}  // namespace gridpath::cli
