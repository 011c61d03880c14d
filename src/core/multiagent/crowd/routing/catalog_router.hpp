#pragma once

#include <memory>
#include <string_view>

#include "gridpath/preparation.hpp"
#include "multiagent/crowd/routing/router.hpp"

namespace gridpath::world {

/// Searches afresh each time, with an algorithm of the catalog.
[[nodiscard]] std::unique_ptr<Router> make_catalog_router(std::string_view algorithm, Rules rules,
                                                          Spelling spell);

}  // namespace gridpath::world
