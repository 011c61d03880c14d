#pragma once

#include "formats/tiled/outline_filler.hpp"
#include "formats/tiled/tile_costs.hpp"

namespace gridpath::tiled {

/// What the readers of tile layers and of object layers share while one map is read.
struct Canvas {
  JsonEntry map;
  const ReadOptions* options;
  const TileSets* sets;
  TileCosts* costs;
  LayerStack* stack;
  OutlineFiller* filler;
  /// The cell of the map that is the first of the stack.
  Point origin;
};

}  // namespace gridpath::tiled
