#include "formats/tiled/tile_image.hpp"

namespace gridpath::tiled {
namespace {

constexpr std::uint32_t flipped_horizontally = 0x8000'0000;
constexpr std::uint32_t flipped_vertically = 0x4000'0000;
constexpr std::uint32_t flipped_diagonally = 0x2000'0000;

/// Returns the point of a tile object that lies at its position, in parts of its width and height.
PlanePoint anchor_of(std::string_view alignment, const Projection& map) {
  if (alignment.empty() || alignment == "unspecified") {
    alignment = map.kind == Projection::Kind::isometric ? "bottom" : "bottomleft";
  }
  const auto part = [](bool is_first, bool is_last) { return is_first ? 0 : (is_last ? 1 : 0.5); };
  return {part(alignment.ends_with("left"), alignment.ends_with("right")),
          part(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

}  // namespace

TileImage::TileImage(const TileSets& sets, std::uint32_t flagged_id, const Projection& map)
    : tile_(&sets.tile(flagged_id & tile_id_mask)),
      set_(sets.set_of(flagged_id & tile_id_mask)),
      flags_(flagged_id & ~tile_id_mask),
      size_(map.cell) {
  if (set_) {
    if (const PlanePoint size{set_->number_of("tilewidth"), set_->number_of("tileheight")};
        size.x >= 1 && size.y >= 1) {
      size_ = size;
    }
    if (const std::optional<JsonEntry> offset = set_->find("tileoffset")) {
      offset_ = {offset->number_of("x"), offset->number_of("y")};
    }
  }
  size_ = tile_->size.value_or(size_);
}

TileImage TileImage::in_layer(const TileSets& sets, std::uint32_t flagged_id,
                              const Projection& map) {
  TileImage image(sets, flagged_id, map);
  image.frame_size_ = image.setting("tilerendersize") == "grid" ? map.cell : image.size_;
  image.frame_corner_ = {map.tile_anchor().x, map.tile_anchor().y - image.frame_size_.y};
  return image;
}

TileImage TileImage::of_object(const TileSets& sets, std::uint32_t flagged_id,
                               const Projection& map, const Object& object) {
  TileImage image(sets, flagged_id, map);
  const double width = object.number_of("width");
  const double height = object.number_of("height");
  image.frame_size_ = {width == 0 ? image.size_.x : width, height == 0 ? image.size_.y : height};
  const PlanePoint anchor = anchor_of(image.setting("objectalignment"), map);
  image.frame_corner_ = {-anchor.x * image.frame_size_.x, -anchor.y * image.frame_size_.y};
  return image;
}

std::string_view TileImage::setting(std::string_view key) const {
  return set_ ? set_->text_of(key) : "";
}

PlanePoint TileImage::drawn_at(PlanePoint pixel) const {
  PlanePoint scale{frame_size_.x / size_.x, frame_size_.y / size_.y};
  if (setting("fillmode") == "preserve-aspect-fit") {
    scale.x = scale.y = std::min(scale.x, scale.y);
  }
  PlanePoint centre{frame_corner_.x + (frame_size_.x / 2) + (offset_.x * scale.x),
                    frame_corner_.y + (frame_size_.y / 2) + (offset_.y * scale.y)};
  PlanePoint arm{(pixel.x - (size_.x / 2)) * scale.x, (pixel.y - (size_.y / 2)) * scale.y};
  if ((flags_ & flipped_diagonally) != 0) {
    // Width and height change places, and the bottom left corner stays where it is.
    const double shift = (frame_size_.y - frame_size_.x) / 2;
    centre = {centre.x + shift, centre.y + shift};
    std::swap(arm.x, arm.y);
  }
  return {centre.x + ((flags_ & flipped_horizontally) != 0 ? -arm.x : arm.x),
          centre.y + ((flags_ & flipped_vertically) != 0 ? -arm.y : arm.y)};
}

Outline TileImage::box() const {
  return rectangle_of(size_).moved([this](PlanePoint pixel) { return drawn_at(pixel); });
}

std::vector<Outline> TileImage::collision_shapes() const {
  // A tile set with an isometric grid has its shapes on a diamond at the bottom of each image.
  Projection editor;
  PlanePoint origin;
  if (const std::optional<JsonEntry> grid = set_ ? set_->find("grid") : std::nullopt;
      grid && grid->text_of("orientation") == "isometric") {
    const auto side = [&](std::string_view key) -> double {
      return grid->at(key).whole(1, 1 << 20);
    };
    editor = {.kind = Projection::Kind::isometric, .cell = {side("width"), side("height")}};
    origin = {editor.cell.x / 2, size_.y - editor.cell.y};
  }
  std::vector<Outline> shapes;
  shapes.reserve(tile_->shapes.size());
  for (const Object& shape : tile_->shapes) {
    shapes.push_back(shape.outline_on_screen(editor).moved(
        [&](PlanePoint corner) { return drawn_at({origin.x + corner.x, origin.y + corner.y}); }));
  }
  return shapes;
}

}  // namespace gridpath::tiled
