#pragma once

#include <cstdint>
#include <vector>

#include "formats/tiled/tile_sets.hpp"

namespace gridpath::tiled {

/// Where Tiled draws one tile: its size, scale, offset and flips. Places are on screen, relative
/// to a tile object's place, or to the cell of a tile in a layer.
class TileImage {
 public:
  [[nodiscard]] static TileImage in_layer(const TileSets& sets, std::uint32_t flagged_id,
                                          const Projection& map);
  [[nodiscard]] static TileImage of_object(const TileSets& sets, std::uint32_t flagged_id,
                                           const Projection& map, const Object& object);

  [[nodiscard]] Outline box() const;
  [[nodiscard]] std::vector<Outline> collision_shapes() const;
  /// How far the tile set moves the image.
  [[nodiscard]] PlanePoint offset() const { return offset_; }

 private:
  TileImage(const TileSets& sets, std::uint32_t flagged_id, const Projection& map);

  [[nodiscard]] std::string_view setting(std::string_view key) const;
  /// Takes a pixel of the tile's own image.
  [[nodiscard]] PlanePoint drawn_at(PlanePoint pixel) const;

  const Tile* tile_;
  std::optional<JsonEntry> set_;
  std::uint32_t flags_;
  PlanePoint size_;
  PlanePoint offset_;
  /// The rectangle into which the image is scaled.
  PlanePoint frame_corner_;
  PlanePoint frame_size_;
};

}  // namespace gridpath::tiled
