#pragma once

#include <memory>

#include "multiagent/crowd/routing/router.hpp"

namespace gridpath::world {

/// Keeps a D* Lite search for each unit, and mends it.
[[nodiscard]] std::unique_ptr<Router> make_dstar_router(const Grid& map, Rules rules);

}  // namespace gridpath::world
