#include "formats/tiled/tile_layer.hpp"

#include <unordered_map>

#include "formats/tiled/tile_data.hpp"
#include "formats/tiled/tile_image.hpp"

namespace gridpath::tiled {
namespace {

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
  const PlanePoint cell{std::floor(low.x + graze), std::floor(low.y + graze)};
  if (high.x > cell.x + 1 + graze || high.y > cell.y + 1 + graze) {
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

/// True if a tile of an isometric or oblique map is neither larger than its cell nor moved off it.
/// The images of such maps overlap by design, and an isometric tile may have any height.
bool stands_on_its_cell(const TileImage& image, const Projection& map) {
  const auto [low, high] = bounds_of(image.box());
  const PlanePoint skew{std::abs(map.skew.x), std::abs(map.skew.y)};
  const bool may_be_tall = map.kind == Projection::Kind::isometric;
  return high.x - low.x <= map.cell.x + skew.x + graze &&
         (may_be_tall || high.y - low.y <= map.cell.y + skew.y + graze) &&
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

void TileLayers::lay(const Layer& layer) {
  const std::optional<Property> of_layer = canvas_->costs->property_of(layer);
  std::unordered_map<std::uint32_t, Stamp> stamps;
  const auto lay_tile = [&](Point cell, std::uint32_t flagged_id) {
    const auto [entry, is_new] = stamps.try_emplace(flagged_id);
    if (is_new) {
      if (const auto cost = canvas_->costs->of_tile(flagged_id & tile_id_mask, of_layer)) {
        entry->second = stamp_of(flagged_id, *cost, layer);
      }
    }
    press(entry->second, cell - canvas_->origin);
  };
  const Extent map = canvas_->stack->extent();
  for (const Block& block : blocks_of(layer.entry, is_infinite_)) {
    if (const Extent own = block.cells.extent(); !is_infinite_ && own != map) {
      throw Error(fmt::format("it is {}x{}, but the map is {}x{}; export the map again", own.width,
                              own.height, map.width, map.height));
    }
    count_cells(block.cells.extent().cell_count());
    for_each_tile(block, layer.entry.text_of("compression"), lay_tile);
  }
}

TileLayers::Stamp TileLayers::stamp_of(std::uint32_t flagged_id, double cost, const Layer& layer) {
  const std::optional<Footprint> footprint = canvas_->options->footprint;
  // Files from scripts may leave out the size of a cell.
  const bool has_pixels = canvas_->map.find("tilewidth") || layer.offset != PlanePoint{};
  if (footprint == Footprint::cell || !has_pixels) {
    return {cost, Point{}, {}};
  }
  if (layer.has_parallax && !footprint) {
    return stamp_in_doubt(cost, parallax_fault, layer);
  }
  const Projection map = Projection::of(canvas_->map);
  const TileImage image = TileImage::in_layer(*canvas_->sets, flagged_id, map);
  const auto in_cells = [&](PlanePoint corner) {
    return map.in_cells({corner.x + layer.offset.x, corner.y + layer.offset.y});
  };
  const bool is_orthogonal = map.kind == Projection::Kind::orthogonal;
  // On the other kinds of map an offset often stands for height, and moves nothing on the ground.
  const bool is_on_ground = is_orthogonal || layer.offset == PlanePoint{};
  if (!is_orthogonal && is_on_ground && stands_on_its_cell(image, map)) {
    return {cost, Point{}, {}};
  }
  const Outline box = image.box().moved(in_cells);
  Stamp stamp{cost, is_orthogonal ? cell_around(box) : std::nullopt, {}};
  const std::uint32_t id = flagged_id & tile_id_mask;
  if (footprint == Footprint::image && is_orthogonal && !stamp.cell) {
    stamp.outlines = {box};
  } else if (canvas_->costs->is_walled_by_shapes(id) && is_on_ground) {
    for (const Outline& on_screen : image.collision_shapes()) {
      canvas_->filler->spend(on_screen.corners.size());
      if (Outline shape = on_screen.moved(in_cells);
          !stamp.cell || reaches_middle_of_neighbour(shape, *stamp.cell)) {
        stamp.outlines.push_back(std::move(shape));
      }
    }
  } else if (!stamp.cell) {
    return stamp_in_doubt(cost, why_off_its_cell(id, image, map, layer), layer);
  }
  return stamp;
}

/// Handles a tile whose cells are unclear, which is an `Error` unless both it and empty cells cost
/// 1. Then its cells matter only among cheaper tiles, so the error is saved for later.
TileLayers::Stamp TileLayers::stamp_in_doubt(double cost, std::string_view doubt,
                                             const Layer& layer) {
  if (cost != 1 || canvas_->costs->of_empty_cell() != 1) {
    throw Error(std::string(doubt));
  }
  if (doubt_about_ground_.empty()) {
    doubt_about_ground_ = concat("layer ", quote(layer.name), ": ", doubt);
  }
  return {};
}

void TileLayers::require_clear_ground(const Grid& grid) const {
  if (!doubt_about_ground_.empty() && grid.has_costs() && grid.cheapest_cost() < 1) {
    throw Error(doubt_about_ground_);
  }
}

void TileLayers::press(const Stamp& stamp, Point cell) const {
  if (stamp.cell && canvas_->stack->extent().contains(cell + *stamp.cell)) {
    canvas_->stack->lay(cell + *stamp.cell, stamp.cost);
  }
  for (const Outline& outline : stamp.outlines) {
    const auto to_cell = [&](PlanePoint corner) {
      return PlanePoint{corner.x + cell.x, corner.y + cell.y};
    };
    canvas_->filler->fill(outline.moved(to_cell), stamp.cost);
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
