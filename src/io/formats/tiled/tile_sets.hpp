#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/read_options.hpp"
#include "formats/tiled/object.hpp"
#include "formats/tiled/properties.hpp"

namespace gridpath::tiled {

/// Tiled keeps a tile's flips and turns in the top four bits of its id.
inline constexpr std::uint32_t tile_id_mask = 0x0FFF'FFFF;

/// What a tile set says of one of its tiles.
struct Tile {
  std::string class_name;
  std::vector<Property> properties;
  /// Its collision shapes.
  std::vector<Object> shapes;
  /// The size of its image, if it has an image of its own.
  std::optional<PlanePoint> size;
};

/// The tile sets of a map, and their tiles by global id.
class TileSets {
 public:
  /// A tile set that cannot be read is an `Error`, or a note if the options make the ids suffice.
  TileSets(const JsonEntry& map, const ReadOptions& options, Templates& templates,
           std::vector<std::string>& notes);

  /// Only the tiles of which their sets say something.
  [[nodiscard]] const std::map<std::uint32_t, Tile>& tiles() const { return tiles_; }
  [[nodiscard]] const Tile& tile(std::uint32_t id) const;
  /// The set with the greatest first id that is not above `id`, if it could be read.
  [[nodiscard]] std::optional<JsonEntry> set_of(std::uint32_t id) const;
  [[nodiscard]] std::vector<JsonEntry> sets() const;

  /// The id of a tile object's tile, with its flips, or 0 for any other object.
  [[nodiscard]] std::uint32_t flagged_id_of(const Object& object) const;

 private:
  void read_set(const JsonEntry& listed, std::uint32_t first_id);
  void take_tiles(const JsonEntry& set, std::uint32_t first_id);

  Templates* templates_;
  std::deque<Document> documents_;
  /// By first id.
  std::map<std::uint32_t, std::optional<JsonEntry>> sets_;
  std::map<std::filesystem::path, std::uint32_t> first_ids_by_file_;
  std::map<std::uint32_t, Tile> tiles_;
  Tile plain_tile_;
};

}  // namespace gridpath::tiled
