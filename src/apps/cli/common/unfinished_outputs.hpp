#pragma once

namespace gridpath::cli {

/// Tidies up as a command ends early. It removes temporary files, and says where the old file is
/// that an unfinished output has replaced. It is safe in a signal handler.
void abandon_outputs();

}  // namespace gridpath::cli
