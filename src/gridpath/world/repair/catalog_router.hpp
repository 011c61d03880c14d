#pragma once

#include <memory>
#include <string_view>

#include "gridpath/world/repair/router.hpp"
#include "gridpath/world/world.hpp"

namespace gridpath {

/// Searches afresh each time, with an algorithm of the catalog. Throws an `Error` if that cannot
/// update, cannot be sliced when it must, or does not suit the world.
[[nodiscard]] std::unique_ptr<Router> make_catalog_router(const World& world,
                                                          std::string_view algorithm,
                                                          bool is_sliced);

}  // namespace gridpath
