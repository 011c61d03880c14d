#include "gridpath/formats/tiled_map.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "gridpath/files/text.hpp"

namespace gridpath {
namespace {

/// Of all that is not a tile: objects, properties and tile sets.
constexpr std::size_t max_other_values = 4'000'000;

void take_side(std::string_view key, std::string_view text, Extent& extent) {
  if (key == "width" || key == "height") {
    (key == "width" ? extent.width : extent.height) = parse_side(key, text);
  }
}

void start_data(TileLayer& layer) {
  if (std::exchange(layer.has_data, true)) {
    throw Error("the layer has 'data' twice; export the map again");
  }
}

}  // namespace

void TiledMap::on_begin(bool is_array) {
  count_value();
  const Part part = part_that_begins(is_array);
  parts_.push_back(part);
  has_layers_ |= part == Part::layer_list;
  if (part == Part::layer) {
    open_layers_.emplace_back();
  } else if (part == Part::data) {
    start_data(open_layers_.back());
  }
}

TiledMap::Part TiledMap::part_that_begins(bool is_array) const {
  if (parts_.empty()) {
    return Part::map;
  }
  const Part outer = parts_.back();
  if (outer == Part::data) {
    throw Error("a layer's data must be one flat array of tile ids");
  }
  if (!is_array) {
    return outer == Part::layer_list ? Part::layer : Part::other;
  }
  if (outer == Part::layer && key_ == "chunks") {
    throw Error("tiles in chunks are not supported; untick Infinite in the map's properties");
  }
  if (outer == Part::layer && key_ == "data") {
    return Part::data;
  }
  return (outer == Part::map || outer == Part::layer) && key_ == "layers" ? Part::layer_list
                                                                          : Part::other;
}

void TiledMap::on_end() {
  if (parts_.back() == Part::layer) {
    end_layer();
  }
  parts_.pop_back();
}

void TiledMap::on_scalar(JsonScalar kind, std::string_view text) {
  if (parts_.back() == Part::data) {
    take_tile(text);
    return;
  }
  count_value();
  if (parts_.back() == Part::map) {
    take_map_field(text);
  } else if (parts_.back() == Part::layer) {
    take_layer_field(kind, text);
  }
}

std::size_t TiledMap::longest_value() const {
  constexpr std::size_t letters_per_tile = 6;  // Four bytes in base64, and room for escapes.
  const bool data_is_next = !parts_.empty() && parts_.back() == Part::layer && key_ == "data";
  return JsonHandler::longest_value() + (data_is_next ? most_tiles() * letters_per_tile : 0);
}

/// By what is known of the map's size so far.
std::size_t TiledMap::most_tiles() const {
  return Extent{extent_.width == 0 ? max_side : extent_.width,
                extent_.height == 0 ? max_side : extent_.height}
      .cell_count();
}

void TiledMap::count_value() {
  if (++values_ > max_other_values) {
    throw Error(fmt::format("the map has more than the limit of {} values besides its cells",
                            max_other_values));
  }
}

void TiledMap::take_map_field(std::string_view text) {
  take_side(key_, text, extent_);
  if (key_ == "infinite" && text == "true") {
    throw Error("infinite maps are not supported; untick Infinite in the map's properties");
  }
  if (key_ == "orientation" && (text == "hexagonal" || text == "staggered")) {
    throw Error(fmt::format(
        "{} maps are not supported, as their cells have other neighbours; use an orthogonal map",
        text));
  }
}

void TiledMap::take_layer_field(JsonScalar kind, std::string_view text) {
  TileLayer& layer = open_layers_.back();
  if (text != "0") {  // Old versions give this size to layers without tiles.
    take_side(key_, text, layer.extent);
  }
  if (key_ == "name") {
    layer.name = text;
  } else if (key_ == "compression" && kind != JsonScalar::null) {
    layer.compression = text;
  } else if (key_ == "data" && kind == JsonScalar::string) {
    start_data(layer);
    layer.base64 = text;
  }
}

void TiledMap::take_tile(std::string_view text) {
  std::vector<std::uint32_t>& ids = open_layers_.back().ids;
  const std::optional<std::uint32_t> id = parse_number<std::uint32_t>(text);
  if (!id) {
    throw Error(fmt::format("data[{}]: {} is not a tile id; export the map again", ids.size(),
                            quote(text)));
  }
  if (ids.size() >= most_tiles()) {
    throw Error("the layer has more tiles than the map can have cells; export the map again");
  }
  ids.push_back(*id);
}

void TiledMap::end_layer() {
  if (TileLayer& layer = open_layers_.back(); layer.has_data) {
    quoted_names_.push_back(quote(layer.name));
    if (options_->layer.value_or(layer.name) == layer.name && ++choices_ == 1) {
      chosen_ = std::move(layer);
    }
  }
  open_layers_.pop_back();
}

const TileLayer& TiledMap::only_choice() const {
  if (chosen_ && choices_ == 1) {
    return *chosen_;
  }
  if (quoted_names_.empty()) {
    throw Error("the map has no tile layer; draw the walls as tiles");
  }
  const std::string names = fmt::format("{}", fmt::join(quoted_names_, ", "));
  if (!options_->layer) {
    throw Error(fmt::format("the map has the tile layers {}; pick one with --layer", names));
  }
  const std::string wanted = quote(options_->layer.value_or(""));
  throw Error(chosen_ ? fmt::format("{} tile layers are named {}; rename one", choices_, wanted)
                      : fmt::format("no tile layer is named {}; the map has {}", wanted, names));
}

LoadedMap TiledMap::finish() const {
  const TileLayer& layer = only_choice();
  try {
    if (extent_ != Extent{} && extent_ != layer.extent) {
      throw Error(fmt::format("it is {}x{}, but the map is {}x{}; export the map again",
                              layer.extent.width, layer.extent.height, extent_.width,
                              extent_.height));
    }
    return {.grid = grid_of(layer, options_->legend), .layer = layer.name};
  } catch (const Error& error) {
    throw Error(fmt::format("layer {}: {}", quote(layer.name), error.what()));
  }
}

}  // namespace gridpath
