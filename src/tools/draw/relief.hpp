#pragma once

#include <cstdint>
#include <vector>

#include "draw/palette.hpp"
#include "grid/area.hpp"
#include "gridpath/elevation.hpp"

namespace gridpath {

/// Returns the shaded relief of `window`, row by row, for each square of `block` by `block` cells.
/// The light comes from the top left. Level ground has 0, and others up to `relief_steps` more or
/// less, in proportion to the window's usual slope.
[[nodiscard]] std::vector<std::int8_t> shaded_relief(const Elevation& elevation, Area window,
                                                     int block);

}  // namespace gridpath
