#pragma once

#include <cstdint>
#include <vector>

#include "formats/tiled/tile_sets.hpp"

namespace gridpath::tiled {

/// Works out where Tiled draws one tile, from its size, scale, offset and flips. Positions are on
/// screen, relative to a tile object's position, or to the cell of a tile in a layer.
class TileImage {
 public:
  [[nodiscard]] static TileImage in_layer(const TileSets& sets, std::uint32_t flagged_id,
                                          const Projection& map);
  [[nodiscard]] static TileImage of_object(const TileSets& sets, std::uint32_t flagged_id,
                                           const Projection& map, const Object& object);

  [[nodiscard]] Outline box() const;
  [[nodiscard]] std::vector<Outline> collision_shapes() const;
  /// Returns how far the tile set shifts the image, in pixels.
  [[nodiscard]] PlanePoint offset() const { return offset_; }

 private:
  TileImage(const TileSets& sets, std::uint32_t flagged_id, const Projection& map);

  [[nodiscard]] std::string_view setting(std::string_view key) const;
  /// Returns where on screen a pixel of the tile's own image is drawn.
  [[nodiscard]] PlanePoint drawn_at(PlanePoint pixel) const;

  const Tile* tile_;
  std::optional<JsonEntry> set_;
  std::uint32_t flags_;
  PlanePoint size_;
  PlanePoint offset_;
  /// The frame is the rectangle into which the image is scaled.
  PlanePoint frame_corner_;
  PlanePoint frame_size_;
};

}  // namespace gridpath::tiled
