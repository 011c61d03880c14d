#pragma once

#include <string_view>

#include "grid/point.hpp"
#include "support/clock.hpp"

namespace gridpath::cli {

/// While it exists, a plugin that crashes, exits or outlasts the timeout ends the program with the
/// answer "no" and a message that names the query.
class PluginWatch {
 public:
  PluginWatch(std::string_view plugin, Query query, Nanoseconds timeout);
  PluginWatch(const PluginWatch&) = delete;
  PluginWatch& operator=(const PluginWatch&) = delete;
  ~PluginWatch();
};

}  // namespace gridpath::cli
