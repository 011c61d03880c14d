#pragma once

#include <functional>
#include <string>

#include "viewer/tabs.hpp"

namespace gridpath::cli {

/// Serves the page and its requests on 127.0.0.1 until the program ends. Port 0 picks a free port.
/// `on_ready` is called with the page's address once the port is bound.
void serve_viewer(const std::string& page, TabManager& tabs, int port,
                  const std::function<void(const std::string&)>& on_ready);

}  // namespace gridpath::cli
