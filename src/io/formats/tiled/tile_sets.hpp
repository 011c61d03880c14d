#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/common/cell_reader.hpp"
#include "formats/tiled/object.hpp"
#include "formats/tiled/properties.hpp"

namespace gridpath::tiled {

struct Tile {
  std::string class_name;
  std::vector<Property> properties;
  std::vector<Object> shapes;
  /// This is the size of the tile's image, if it has an image of its own.
  std::optional<PlanePoint> size;
};

/// Holds the tile sets of a map, and their tiles by global id.
class TileSets {
 public:
  /// Reads the map's tile sets. An unreadable set is an `Error`, or only adds to `notes` if
  /// `options` say how to read the map from its tile ids alone.
  TileSets(const JsonEntry& map, const ReadOptions& options, Templates& templates,
           std::vector<std::string>& notes);

  /// Returns the tiles that their sets describe, by global id. Plain tiles are not among them.
  [[nodiscard]] const std::map<std::uint32_t, Tile>& tiles() const { return tiles_; }
  [[nodiscard]] const Tile& tile(std::uint32_t id) const;
  /// Returns the tile set to which the global tile `id` belongs, if that set could be read.
  [[nodiscard]] std::optional<JsonEntry> set_of(std::uint32_t id) const;
  [[nodiscard]] std::vector<JsonEntry> sets() const;

  /// Returns the id of a tile object's tile, with its flip flags, or 0 for any other object.
  [[nodiscard]] std::uint32_t flagged_id_of(const Object& object) const;

 private:
  void read_set(const JsonEntry& listed, std::uint32_t first_id);
  void take_tiles(const JsonEntry& set, std::uint32_t first_id);

  Templates* templates_;
  std::deque<Document> documents_;
  /// This holds each set by its first id. A set that could not be read is empty.
  std::map<std::uint32_t, std::optional<JsonEntry>> sets_;
  std::map<std::filesystem::path, std::uint32_t> first_ids_by_file_;
  std::map<std::uint32_t, Tile> tiles_;
  Tile plain_tile_;
};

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
  /// These are the corner and size of the rectangle into which the tile's image is scaled.
  PlanePoint frame_corner_;
  PlanePoint frame_size_;
};

}  // namespace gridpath::tiled
