#include "formats/tiled/tile_data.hpp"

#include "files/base64.hpp"
#include "files/unpacking.hpp"
#include "formats/tiled/tile_sets.hpp"

namespace gridpath::tiled {
namespace {

/// Assigns a stream of tile ids to the cells of an area, row by row.
class TileStream {
 public:
  TileStream(Area cells, const std::function<void(Point, std::uint32_t)>& visit)
      : cells_(cells), next_(cells.first), visit_(&visit) {}

  void add(std::uint32_t flagged_id) {
    if (next_.y == cells_.end.y) {
      throw wrong_count("more");
    }
    if ((flagged_id & tile_id_mask) != 0) {
      (*visit_)(next_, flagged_id);
    }
    if (++next_.x == cells_.end.x) {
      next_ = {cells_.first.x, next_.y + 1};
    }
  }

  /// Adds ids from raw bytes. Each id is four bytes, the lowest first.
  void add_bytes(std::string_view bytes) {
    for (const unsigned char byte : bytes) {
      word_ = (word_ >> 8) | (std::uint32_t{byte} << 24);
      if (++byte_count_ % sizeof word_ == 0) {
        add(word_);
      }
    }
  }

  void finish() const {
    if (next_.y < cells_.end.y) {
      throw wrong_count("less");
    }
    if (byte_count_ % sizeof word_ != 0) {
      throw wrong_count("more");
    }
  }

 private:
  [[nodiscard]] Error wrong_count(std::string_view comparison) const {
    return Error(fmt::format("there is {} data than {}x{} tiles need; export the map again",
                             comparison, cells_.extent().width, cells_.extent().height));
  }

  Area cells_;
  Point next_;
  const std::function<void(Point, std::uint32_t)>* visit_;
  std::uint32_t word_ = 0;
  std::size_t byte_count_ = 0;
};

void add_encoded(std::string_view base64, std::string_view compression, TileStream& tiles) {
  const std::optional<std::string> bytes = decode_base64(base64);
  if (!bytes) {
    throw Error("the data is text but not base64; export the map again");
  }
  const auto add = [&](std::string_view piece) { tiles.add_bytes(piece); };
  if (compression.empty()) {
    add(*bytes);
  } else if (compression == "zlib" || compression == "gzip") {
    unpack_zlib_or_gzip(*bytes, add);
  } else if (compression == "zstd") {
    unpack_zstd(*bytes, add);
  } else {
    throw Error(fmt::format("compression {} is none of zlib, gzip and zstd", quote(compression)));
  }
}

Block block_at(Point corner, const JsonEntry& holder) {
  const Point size{holder.at("width").whole(1, max_side), holder.at("height").whole(1, max_side)};
  return {{corner, corner + size}, holder.at("data")};
}

}  // namespace

std::vector<Block> blocks_of(const JsonEntry& layer, bool is_infinite) {
  if (!is_infinite) {
    return {block_at({}, layer)};
  }
  constexpr int far = 100'000'000;
  std::vector<Block> blocks;
  for (const JsonEntry& chunk : layer.items_of("chunks")) {
    blocks.push_back(
        block_at({chunk.at("x").whole(-far, far), chunk.at("y").whole(-far, far)}, chunk));
  }
  if (const std::optional<JsonEntry> data = layer.find("data");
      data && !(data->tree().cells.empty() && data->tree().text.empty())) {
    throw data->fault("an infinite map has its tiles in chunks; save it again in Tiled");
  }
  return blocks;
}

/// Calls `visit` with each cell that is not empty, and its tile id with the flip flags. Throws an
/// `Error` unless there is exactly one id for each cell.
void for_each_tile(const Block& block, std::string_view compression,
                   const std::function<void(Point, std::uint32_t)>& visit) {
  TileStream tiles(block.cells, visit);
  for (const std::uint32_t id : block.data.tree().cells) {
    tiles.add(id);
  }
  if (const std::string& base64 = block.data.tree().text; !base64.empty()) {
    add_encoded(base64, compression, tiles);
  }
  tiles.finish();
}

}  // namespace gridpath::tiled
