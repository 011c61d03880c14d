#pragma once

#include <string>

#include "algorithms/common/algorithm.hpp"
#include "algorithms/common/capabilities.hpp"
#include "gridpath_plugin.h"

namespace gridpath {

struct LoadedPlugin {
  const GridpathPlugin* description;
  /// Null if it takes no keys.
  decltype(&gridpath_prepare_with) prepare_with;
};

/// Loads a plugin for the rest of the process, since it may have left threads or exit handlers
/// behind. Throws an `Error` unless it is one, of this version, with a sound description.
[[nodiscard]] LoadedPlugin load_plugin(const std::string& file);

[[nodiscard]] Promise promise_of(const GridpathPlugin& plugin);
[[nodiscard]] Capabilities support_of(const GridpathPlugin& plugin);

/// The one GRIDPATH_MOVES bit for these rules.
[[nodiscard]] std::uint32_t moves_bit(Rules rules);
[[nodiscard]] std::uint32_t anchor_bit(Anchor anchor);
[[nodiscard]] std::uint32_t step_cost_bit(StepCost rule);

}  // namespace gridpath
