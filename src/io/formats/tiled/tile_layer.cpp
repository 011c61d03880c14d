#include <unordered_map>

#include "files/base64.hpp"
#include "files/decompression.hpp"
#include "formats/tiled/layer_readers.hpp"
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

struct Bounds {
  PlanePoint low;
  PlanePoint high;
};

/// Returns the bounding box of an outline, which must have at least one corner.
Bounds bounds_of(const Outline& outline) {
  const auto [left, right] = std::ranges::minmax(outline.corners, {}, &PlanePoint::x);
  const auto [top, bottom] = std::ranges::minmax(outline.corners, {}, &PlanePoint::y);
  return {{left.x, top.y}, {right.x, bottom.y}};
}

/// Returns the cell that holds all of an outline, if one does.
std::optional<Point> cell_around(const Outline& outline) {
  const auto [low, high] = bounds_of(outline);
  const PlanePoint cell{std::floor(low.x + cell_tolerance), std::floor(low.y + cell_tolerance)};
  if (high.x > cell.x + 1 + cell_tolerance || high.y > cell.y + 1 + cell_tolerance) {
    return std::nullopt;
  }
  const auto near = [](double place) { return static_cast<int>(std::clamp(place, -1e9, 1e9)); };
  return Point{near(cell.x), near(cell.y)};
}

/// True if a shape reaches the middle of a cell next to `cell`. Shapes that are drawn by hand often
/// pass the edge of their tile by less, and that is ignored.
bool reaches_middle_of_neighbour(const Outline& shape, Point cell) {
  return std::ranges::any_of(shape.corners, [&](PlanePoint corner) {
    return std::max(std::abs(corner.x - cell.x - 0.5), std::abs(corner.y - cell.y - 0.5)) >= 1;
  });
}

/// True if a tile of a map that is not orthogonal is neither larger than its cell nor moved off it.
/// The images of such maps overlap by design, and all but oblique ones may have any height.
bool stands_on_its_cell(const TileImage& image, const Projection& map) {
  const auto [low, high] = bounds_of(image.box());
  const PlanePoint skew{std::abs(map.skew.x), std::abs(map.skew.y)};
  const bool may_be_tall = map.kind == Projection::Kind::isometric || map.has_shifted_lines();
  return high.x - low.x <= map.cell.x + skew.x + cell_tolerance &&
         (may_be_tall || high.y - low.y <= map.cell.y + skew.y + cell_tolerance) &&
         std::abs(image.offset().x) <= (map.cell.x / 2) + skew.x &&
         std::abs(image.offset().y) <= (map.cell.y / 2) + skew.y;
}

std::string why_off_its_cell(std::uint32_t id, const TileImage& image, const Projection& map,
                             const Layer& layer) {
  const auto [low, high] = bounds_of(image.box());
  std::string cause;
  if (layer.offset != PlanePoint{}) {
    cause = fmt::format("the layer has an offset of {},{} pixels", layer.offset.x, layer.offset.y);
  } else if (high.x - low.x > map.cell.x || high.y - low.y > map.cell.y) {
    cause = fmt::format("tile {} is oversized, {:g}x{:g} pixels on cells of {}x{}", id,
                        high.x - low.x, high.y - low.y, map.cell.x, map.cell.y);
  } else {
    cause = fmt::format("tile {} has a tile offset of {},{} pixels", id, image.offset().x,
                        image.offset().y);
  }
  return concat(cause, "; --footprint cell reads a tile on its own cell",
                map.kind == Projection::Kind::orthogonal
                    ? ", and --footprint image on all that its image covers"
                    : "");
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

void TileLayers::lay(const Layer& layer) {
  const std::optional<Property> of_layer = context_->costs->property_of(layer);
  std::unordered_map<std::uint32_t, TileEffect> effects;
  const auto lay_tile = [&](Point cell, std::uint32_t flagged_id) {
    const auto [entry, is_new] = effects.try_emplace(flagged_id);
    if (is_new) {
      if (const auto cost = context_->costs->of_tile(flagged_id & tile_id_mask, of_layer)) {
        entry->second = effect_of(flagged_id, *cost, layer);
      }
    }
    apply(entry->second, cell - context_->origin);
  };
  const Extent map = context_->stack->extent();
  for (const Block& block : blocks_of(layer.entry, is_infinite_)) {
    if (const Extent own = block.cells.extent(); !is_infinite_ && own != map) {
      throw Error(fmt::format("it is {}x{}, but the map is {}x{}; export the map again", own.width,
                              own.height, map.width, map.height));
    }
    count_cells(block.cells.extent().cell_count());
    for_each_tile(block, layer.entry.text_of("compression"), lay_tile);
  }
}

TileLayers::TileEffect TileLayers::effect_of(std::uint32_t flagged_id, double cost,
                                             const Layer& layer) {
  const std::optional<Footprint> footprint = context_->options->footprint;
  // Files from scripts may leave out the size of a cell.
  const bool has_pixels = context_->map.find("tilewidth") || layer.offset != PlanePoint{};
  if (footprint == Footprint::cell || !has_pixels) {
    return {cost, Point{}, {}};
  }
  if (layer.has_parallax && !footprint) {
    return unclear_effect(cost, parallax_fault, layer);
  }
  const Projection map = Projection::of(context_->map);
  const TileImage image = TileImage::in_layer(*context_->sets, flagged_id, map);
  const auto in_cells = [&](PlanePoint corner) {
    return map.in_cells({corner.x + layer.offset.x, corner.y + layer.offset.y});
  };
  const bool is_orthogonal = map.kind == Projection::Kind::orthogonal;
  // On a map that is not orthogonal, a layer's offset often shows height, not position.
  const bool is_on_ground = is_orthogonal || layer.offset == PlanePoint{};
  if (!is_orthogonal && is_on_ground && stands_on_its_cell(image, map)) {
    return {cost, Point{}, {}};
  }
  const Outline box = image.box().moved(in_cells);
  TileEffect effect{cost, is_orthogonal ? cell_around(box) : std::nullopt, {}};
  const std::uint32_t id = flagged_id & tile_id_mask;
  if (footprint == Footprint::image && is_orthogonal && !effect.cell) {
    effect.outlines = {box};
  } else if (context_->costs->is_walled_by_shapes(id) && is_on_ground && !map.has_shifted_lines()) {
    for (const Outline& on_screen : image.collision_shapes()) {
      context_->filler->count_work(on_screen.corners.size());
      if (Outline shape = on_screen.moved(in_cells);
          !effect.cell || reaches_middle_of_neighbour(shape, *effect.cell)) {
        effect.outlines.push_back(std::move(shape));
      }
    }
  } else if (!effect.cell) {
    return unclear_effect(cost, why_off_its_cell(id, image, map, layer), layer);
  }
  return effect;
}

/// Handles a tile that is not drawn on just one cell, by throwing `message`. If both the tile and
/// empty cells cost 1, it is skipped, and the error is kept in case the map has cheaper cells.
TileLayers::TileEffect TileLayers::unclear_effect(double cost, std::string_view message,
                                                  const Layer& layer) {
  if (cost != 1 || context_->costs->of_empty_cell() != 1) {
    throw Error(std::string(message));
  }
  if (unclear_tile_error_.empty()) {
    unclear_tile_error_ = concat("layer ", quote(layer.name), ": ", message);
  }
  return {};
}

void TileLayers::require_clear_ground(const Grid& grid) const {
  if (!unclear_tile_error_.empty() && grid.has_costs() && grid.cheapest_cost() < 1) {
    throw Error(unclear_tile_error_);
  }
}

void TileLayers::apply(const TileEffect& effect, Point cell) const {
  if (effect.cell && context_->stack->extent().contains(cell + *effect.cell)) {
    context_->stack->lay(cell + *effect.cell, effect.cost);
  }
  for (const Outline& outline : effect.outlines) {
    const auto to_cell = [&](PlanePoint corner) {
      return PlanePoint{corner.x + cell.x, corner.y + cell.y};
    };
    context_->filler->fill(outline.moved(to_cell), effect.cost);
  }
}

/// Adds to the count of cells read, and throws at a limit, since a tiny file can unpack for hours.
void TileLayers::count_cells(std::size_t count) {
  constexpr std::size_t limit = 2 * Extent{max_side, max_side}.cell_count();
  cells_read_ += count;
  if (cells_read_ > limit) {
    throw Error(concat("the chosen layers pass the limit of ", limit, " cells between them"));
  }
}

}  // namespace gridpath::tiled
