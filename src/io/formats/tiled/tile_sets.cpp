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
  // A template numbers the tiles of its set in its own way.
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
  // A set that has grown since the map was saved reaches into the ids of the next, which wins.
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

}  // namespace gridpath::tiled
