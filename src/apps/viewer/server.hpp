#pragma once

#include <functional>
#include <string>

#include "viewer/workbench.hpp"

namespace gridpath::cli {

/// Serves the page and its requests on 127.0.0.1 until the program ends. Port 0 is a free one.
/// `on_ready` hears the page's address once that can be asked for.
void serve_viewer(const std::string& page, Workbench& workbench, int port,
                  const std::function<void(const std::string&)>& on_ready);

}  // namespace gridpath::cli
