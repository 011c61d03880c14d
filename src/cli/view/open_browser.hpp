#pragma once

#include <string>

namespace gridpath::cli {

/// Hands an address to the desktop, without waiting. Warns if that fails.
void open_browser(const std::string& address);

}  // namespace gridpath::cli
