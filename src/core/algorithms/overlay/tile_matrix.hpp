#pragma once

#include <array>
#include <cstdint>

#include "tiles/tiling.hpp"

namespace gridpath {

/// Holds a cost as a whole number of its tile's unit, rounded down.
using SmallCost = std::uint16_t;
inline constexpr SmallCost no_way = 0xffff;
/// Higher costs are cut down to this one, so that the sum of two is still less than `no_way`.
inline constexpr SmallCost most_small_cost = 0x7fff;

/// Holds the cost of each step into each cell of a tile, by the direction from which it comes.
using TileSteps = std::array<std::array<SmallCost, 8>, tile_cells>;

/// Holds in row i and column j the cost of the cheapest path inside a tile from the border place j
/// to the place i. The paths are exact for steps that have been rounded down, so the costs are
/// lower bounds that keep the triangle inequality.
struct alignas(64) TileMatrix : std::array<std::array<SmallCost, border_size>, border_size> {};

void write_matrix(const TileSteps& steps, TileMatrix& matrix);

/// Writes to `border` a lower bound on the cost of each border cell's path to a goal by way of one
/// of the `places`, whose own costs to the goal are in `known`. This is a min-plus product.
void cross_tile(const TileMatrix& matrix, double unit, const BorderView& known,
                std::uint64_t places, BorderCosts& border);

}  // namespace gridpath
