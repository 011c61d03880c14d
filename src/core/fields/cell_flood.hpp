#pragma once

#include <memory>

#include "fields/flood.hpp"

namespace gridpath {

/// For rules under which a cell's heading does not matter. It can be mended.
[[nodiscard]] std::unique_ptr<Flood> make_cell_flood(const MoveGraph& graph);

}  // namespace gridpath
