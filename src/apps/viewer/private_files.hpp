#pragma once

#include <string>

// The viewer's address holds its token, so it is written only to files that no other user can read.

namespace gridpath::cli {

/// Writes a page that leads a browser to `address`, and returns its path. The file is removed when
/// the program ends. Call it at most once. Throws an `Error` if no private file can be made.
[[nodiscard]] std::string write_redirect_file(const std::string& address);

/// If stdout is a file that other users may read, takes that right away or throws an `Error`.
void keep_stdout_private();

}  // namespace gridpath::cli
