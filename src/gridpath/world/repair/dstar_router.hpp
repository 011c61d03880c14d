#pragma once

#include <memory>

#include "gridpath/world/repair/router.hpp"
#include "gridpath/world/world.hpp"

namespace gridpath {

/// Keeps a D* Lite search for each unit.
[[nodiscard]] std::unique_ptr<Router> make_dstar_router(const World& world);

}  // namespace gridpath
