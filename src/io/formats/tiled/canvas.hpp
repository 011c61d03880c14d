#pragma once

#include "formats/tiled/outline_filler.hpp"
#include "formats/tiled/tile_costs.hpp"

namespace gridpath::tiled {

/// Holds what the readers of tile layers and of object layers share while one map is read.
struct Canvas {
  JsonEntry map;
  const ReadOptions* options;
  const TileSets* sets;
  TileCosts* costs;
  LayerStack* stack;
  OutlineFiller* filler;
  /// The origin is the cell, in Tiled's coordinates, that becomes cell 0,0 of the grid.
  Point origin;
};

}  // namespace gridpath::tiled
