#pragma once

#include <string_view>

#include "grid/point.hpp"
#include "support/clock.hpp"

namespace gridpath::cli {

/// Removes temporary files when a command ends early. If an unfinished output has replaced a file,
/// it prints where the old file is kept. It is safe to call in a signal handler.
void abandon_outputs();

/// While an `InterruptWatch` exists, Ctrl-C only sets a flag that asks the command to stop. A
/// second Ctrl-C ends the program as usual, even after the watch is destroyed.
class InterruptWatch {
 public:
  InterruptWatch();
  InterruptWatch(const InterruptWatch&) = delete;
  InterruptWatch& operator=(const InterruptWatch&) = delete;
  ~InterruptWatch();

  [[nodiscard]] static bool was_interrupted();
};

/// While a `PluginWatch` exists, a plugin that crashes, exits or exceeds the timeout ends the
/// program with exit code 1 and a message that names the query.
class PluginWatch {
 public:
  PluginWatch(std::string_view plugin, Query query, Nanoseconds timeout);
  PluginWatch(const PluginWatch&) = delete;
  PluginWatch& operator=(const PluginWatch&) = delete;
  ~PluginWatch();
};

}  // namespace gridpath::cli
