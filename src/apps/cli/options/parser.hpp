#pragma once

#include "cli/common/command.hpp"

namespace gridpath::cli {

[[nodiscard]] const Option& quiet_option();

/// Sets the options of one command from its arguments, and does not run it. Throws an `Error` for
/// bad usage.
void set_options(const Command& command, const Words& arguments);

/// Sets the options that `words` give and runs the command that they name, or prints the help or
/// the version. Throws an `Error` for bad usage.
[[nodiscard]] Exit parse_and_run(const Command& root, const Words& words);

}  // namespace gridpath::cli
