#pragma once

#include <string>

// The viewer's address holds its token, so it is written only to files that no other user can read.

namespace gridpath::cli {

/// If stdout is a file that other users may read, makes it private or throws an `Error`.
void keep_stdout_private();

/// Opens `address` in a browser without waiting, and warns on failure. Any user can read a command
/// line, so the browser is given a private file that redirects to the address.
void open_browser(const std::string& address);

}  // namespace gridpath::cli
