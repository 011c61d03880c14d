#pragma once

#include <string>

namespace gridpath::cli {

/// Has the desktop open an address, without waiting, and warns if that fails. Every user of the
/// machine can read a command line, so the desktop is given a private file that leads there.
void open_browser(const std::string& address);

}  // namespace gridpath::cli
