#pragma once

#include <memory>

#include "fields/flood.hpp"

namespace gridpath {

/// For rules under which turns cost.
[[nodiscard]] std::unique_ptr<Flood> make_turn_flood(const MoveGraph& graph);

}  // namespace gridpath
