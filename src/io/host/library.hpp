#pragma once

#include <string>

#include "algorithms/common/algorithm.hpp"
#include "algorithms/common/capabilities.hpp"
#include "gridpath_plugin.h"

namespace gridpath {

struct LoadedPlugin {
  const GridpathPlugin* description;
  /// This function is null if the plugin takes no parameters.
  decltype(&gridpath_prepare_with) prepare_with;
  /// This function is null if the plugin takes no changes of the map.
  decltype(&gridpath_update) update;
};

/// Loads a plugin and never unloads it, since it may leave threads or exit handlers behind. Throws
/// an `Error` unless the file is a plugin of this interface version with a valid description.
[[nodiscard]] LoadedPlugin load_plugin(const std::string& file);

[[nodiscard]] Promise promise_of(const GridpathPlugin& plugin);
[[nodiscard]] Capabilities support_of(const GridpathPlugin& plugin);

/// Returns the GRIDPATH_MOVES bit of the plugin interface for the moves and corners in `rules`.
[[nodiscard]] std::uint32_t moves_bit(Rules rules);
[[nodiscard]] std::uint32_t anchor_bit(Anchor anchor);
[[nodiscard]] std::uint32_t step_cost_bit(StepCost rule);

}  // namespace gridpath
