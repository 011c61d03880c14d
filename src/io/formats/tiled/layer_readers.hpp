#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formats/json/json_entry.hpp"
#include "formats/tiled/lattice_shapes.hpp"
#include "formats/tiled/outline_filler.hpp"
#include "formats/tiled/tile_costs.hpp"
#include "grid/area.hpp"

namespace gridpath::tiled {

struct ReadContext {
  JsonEntry map;
  const ReadOptions* options;
  const TileSets* sets;
  TileCosts* costs;
  LayerStack* stack;
  OutlineFiller* filler;
  LatticeShapes* shapes;
  /// The origin is the cell, in Tiled's coordinates, that becomes cell 0,0 of the grid.
  Point origin;
};

/// Holds the tile data of a whole layer, or of one chunk of an infinite layer.
struct Block {
  Area cells;
  JsonEntry data;
};

[[nodiscard]] std::vector<Block> blocks_of(const JsonEntry& layer, bool is_infinite);

/// Gives the costs of a map's tile layers to the cells that their tiles take up.
class TileLayers {
 public:
  TileLayers(const ReadContext& context, bool is_infinite)
      : context_(&context), is_infinite_(is_infinite) {}

  void lay(const Layer& layer);
  /// Throws an `Error` if a tile of cost 1 was skipped for not being drawn on just one cell, and
  /// the finished `grid` has costs below 1, which that tile might have raised.
  void require_clear_ground(const Grid& grid) const;

 private:
  /// Describes what one tile does to the map, relative to the cell in which its layer stores it.
  struct TileEffect {
    double cost = 1;
    std::optional<Point> cell;
    std::vector<Outline> outlines;
  };

  [[nodiscard]] TileEffect effect_of(std::uint32_t flagged_id, double cost, const Layer& layer);
  [[nodiscard]] TileEffect unclear_effect(double cost, std::string_view message,
                                          const Layer& layer);
  void apply(const TileEffect& effect, Point cell) const;
  void count_cells(std::size_t count);

  const ReadContext* context_;
  bool is_infinite_;
  std::size_t cells_read_ = 0;
  /// This is the deferred error for the first tile of cost 1 that is not drawn on just one cell.
  std::string unclear_tile_error_;
};

/// Makes walls and costs of the objects in a map's object layers.
class ObjectLayers {
 public:
  struct Outcome {
    bool has_laid = false;
    /// True if an object was left out because nothing says whether it is a wall.
    bool is_ambiguous = false;
  };

  ObjectLayers(const ReadContext& context, Templates& templates)
      : context_(&context), templates_(&templates) {}

  /// Adds a layer's objects to the map. If `is_named`, the user has chosen the layer, and its
  /// shapes are walls unless a property says otherwise.
  Outcome lay(const Layer& layer, bool is_named);
  void review(std::vector<std::string>& notes) const;

 private:
  /// Returns an object's outlines in screen pixels, without the layer's offset. `flagged_id` is its
  /// tile id with flip flags, or 0 if it is no tile. `cost` serves to refuse a line with a cost.
  [[nodiscard]] std::vector<Outline> outlines_of(const Object& object, std::uint32_t flagged_id,
                                                 double cost, const Projection& projection) const;
  void lay_object(const Object& object, std::uint32_t flagged_id, double cost, const Layer& layer);

  const ReadContext* context_;
  Templates* templates_;
  std::size_t passed_over_ = 0;
};

}  // namespace gridpath::tiled
