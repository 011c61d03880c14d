#include "formats/tiled/tile_sets.hpp"

#include "files/input_file.hpp"

namespace gridpath::tiled {
namespace {

std::uint32_t first_id_of(const JsonEntry& listed) {
  return listed.at("firstgid").whole(1, tile_id_mask);
}

std::filesystem::path file_of(const JsonEntry& listed) {
  return named_file(listed.place().file, std::string(listed.text_of("source")), "the tile set");
}

std::uint32_t local_id(const JsonEntry& tile) {
  if (const std::optional<std::uint32_t> key = parse_number<std::uint32_t>(tile.key())) {
    return *key & tile_id_mask;
  }
  return tile.at("id").whole(0, tile_id_mask);
}

/// Returns a list's items, or an object's members, which Tiled wrote instead before version 1.2.
std::vector<JsonEntry> list_or_members(const std::optional<JsonEntry>& entry) {
  if (!entry) {
    return {};
  }
  return entry->tree().shape == JsonTree::Shape::object ? entry->members() : entry->items();
}

/// Returns the size of a tile that has an image of its own, or a part of one. XML has the image's
/// size in a separate element.
std::optional<PlanePoint> own_size_of(const JsonEntry& tile) {
  PlanePoint size{tile.number_of("width"), tile.number_of("height")};
  if (const std::optional<JsonEntry> image = tile.find("image"); image && size == PlanePoint{}) {
    size = image->is_scalar()
               ? PlanePoint{tile.number_of("imagewidth"), tile.number_of("imageheight")}
               : PlanePoint{image->number_of("width"), image->number_of("height")};
  }
  return size.x >= 1 && size.y >= 1 ? std::optional(size) : std::nullopt;
}

constexpr std::uint32_t flipped_horizontally = 0x8000'0000;
constexpr std::uint32_t flipped_vertically = 0x4000'0000;
constexpr std::uint32_t flipped_diagonally = 0x2000'0000;

/// Returns the point of a tile object's image that Tiled puts at the object's x,y, as fractions of
/// the image's width and height. `alignment` is such as "bottomleft".
PlanePoint anchor_of(std::string_view alignment, const Projection& map) {
  if (alignment.empty() || alignment == "unspecified") {
    alignment = map.kind == Projection::Kind::isometric ? "bottom" : "bottomleft";
  }
  const auto part = [](bool is_first, bool is_last) { return is_first ? 0 : (is_last ? 1 : 0.5); };
  return {part(alignment.ends_with("left"), alignment.ends_with("right")),
          part(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

}  // namespace

TileSets::TileSets(const JsonEntry& map, const ReadOptions& options, Templates& templates,
                   std::vector<std::string>& notes)
    : templates_(&templates) {
  const std::vector<JsonEntry> all = map.items_of("tilesets");
  for (const JsonEntry& listed : all) {
    sets_.try_emplace(first_id_of(listed));
  }
  for (const JsonEntry& listed : all) {
    try {
      read_set(listed, first_id_of(listed));
    } catch (const Error& error) {
      if (options.property || options.shapes || options.footprint == Footprint::image) {
        throw;
      }
      if (options.layers.empty() && options.legend.empty() && !options.footprint) {
        throw Error(concat(error.what(), ". To do without it, give --footprint cell"));
      }
      notes.push_back(concat("tiles were taken to fill one cell each: ", error.what()));
    }
  }
}

const Tile& TileSets::tile(std::uint32_t id) const {
  const auto found = tiles_.find(id);
  return found == tiles_.end() ? plain_tile_ : found->second;
}

std::optional<JsonEntry> TileSets::set_of(std::uint32_t id) const {
  const auto next = sets_.upper_bound(id);
  return next == sets_.begin() ? std::nullopt : std::prev(next)->second;
}

std::vector<JsonEntry> TileSets::sets() const {
  std::vector<JsonEntry> sets;
  for (const auto& [first_id, set] : sets_) {
    if (set) {
      sets.push_back(*set);
    }
  }
  return sets;
}

std::uint32_t TileSets::flagged_id_of(const Object& object) const {
  const std::optional<JsonEntry> gid = object.find("gid");
  if (!gid) {
    return 0;
  }
  const std::optional<std::uint32_t> id = parse_number<std::uint32_t>(gid->tree().text);
  if (!id) {
    throw gid->fault("this is not a tile id; export the map again");
  }
  if (object.own.find("gid") || !object.template_root) {
    return *id;
  }
  // A template has its own first id for its tile set, so its tile id is converted to the map's.
  const JsonEntry listed = object.template_root->at("tileset");
  const auto in_map = first_ids_by_file_.find(canonical(file_of(listed)));
  if (in_map == first_ids_by_file_.end()) {
    throw listed.fault("the map does not list this template's tile set; save it again in Tiled");
  }
  return *id - first_id_of(listed) + in_map->second;
}

void TileSets::read_set(const JsonEntry& listed, std::uint32_t first_id) {
  if (listed.text_of("source").empty()) {
    take_tiles(listed, first_id);
    return;
  }
  const std::filesystem::path path = file_of(listed);
  if (!first_ids_by_file_.emplace(canonical(path), first_id).second) {
    throw Error(concat("the tile set ", quote(listed.text_of("source")), " is listed twice"));
  }
  take_tiles(documents_.emplace_back(read_document(path)).root(), first_id);
}

void TileSets::take_tiles(const JsonEntry& set, std::uint32_t first_id) {
  sets_[first_id] = set;
  // A tile set that grew after the map was saved may overlap the next set's ids. The next set wins.
  const auto next = sets_.upper_bound(first_id);
  const std::uint32_t end = next == sets_.end() ? tile_id_mask + 1 : next->first;
  for (const JsonEntry& entry : list_or_members(set.find("tileproperties"))) {
    if (const std::uint32_t id = first_id + local_id(entry); id < end) {
      tiles_[id].properties = properties_by_key(entry);
    }
  }
  for (const JsonEntry& entry : list_or_members(set.find("tiles"))) {
    const std::uint32_t id = first_id + local_id(entry);
    if (id >= end) {
      continue;
    }
    Tile& tile = tiles_[id];
    tile.class_name = class_of(entry);
    tile.size = own_size_of(entry);
    std::ranges::move(properties_of(entry), std::back_inserter(tile.properties));
    const std::optional<JsonEntry> group = entry.find("objectgroup");
    for (const JsonEntry& listed : group ? group->items_of("objects") : std::vector<JsonEntry>()) {
      if (Object object = templates_->resolve(listed); object.is_shape()) {
        tile.shapes.push_back(std::move(object));
      }
    }
  }
}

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
  PlanePoint from_centre{(pixel.x - (size_.x / 2)) * scale.x, (pixel.y - (size_.y / 2)) * scale.y};
  if ((flags_ & flipped_diagonally) != 0) {
    // A diagonal flip swaps width and height, and keeps the bottom left corner where it is.
    const double shift = (frame_size_.y - frame_size_.x) / 2;
    centre = {centre.x + shift, centre.y + shift};
    std::swap(from_centre.x, from_centre.y);
  }
  return {centre.x + ((flags_ & flipped_horizontally) != 0 ? -from_centre.x : from_centre.x),
          centre.y + ((flags_ & flipped_vertically) != 0 ? -from_centre.y : from_centre.y)};
}

Outline TileImage::box() const {
  return rectangle_of(size_).moved([this](PlanePoint pixel) { return drawn_at(pixel); });
}

std::vector<Outline> TileImage::collision_shapes() const {
  // In an isometric tile set, collision shapes are relative to a diamond at the image's bottom.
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
