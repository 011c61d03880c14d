#include "gridpath/formats/tiled/tiled_map.hpp"

#include "gridpath/formats/layers.hpp"
#include "gridpath/formats/tiled/object_layer.hpp"
#include "gridpath/formats/tiled/tile_costs.hpp"
#include "gridpath/formats/tiled/tile_layer.hpp"

namespace gridpath::tiled {
namespace {

/// Each layer holds a copy, so a group's long name could otherwise fill the memory.
constexpr std::size_t longest_path = 256;

struct Layer {
  JsonEntry entry;
  std::string name;
  /// With those of its groups, as `outer/inner/name`.
  std::string path;
  bool has_tiles;
  /// In pixels, with those of its groups.
  PlanePoint offset;
};

void gather_layers(const JsonEntry& group, PlanePoint outer, const std::string& prefix,
                   std::vector<Layer>& layers) {
  for (const JsonEntry& entry : group.items_of("layers")) {
    const PlanePoint offset{outer.x + entry.number_of("offsetx"),
                            outer.y + entry.number_of("offsety")};
    const std::string_view type = entry.text_of("type");
    const bool has_tiles = type == "tilelayer" || entry.find("data") || entry.find("chunks");
    const std::string name(entry.text_of("name"));
    const std::string path = (prefix + name).substr(0, longest_path);
    if (has_tiles || type == "objectgroup") {
      layers.push_back({entry, name, path, has_tiles, offset});
    }
    gather_layers(entry, offset, path + '/', layers);
  }
}

std::vector<std::string> names_in(std::span<const Layer> layers) {
  std::vector<std::string> names(layers.size());
  std::ranges::transform(layers, names.begin(), &Layer::name);
  return names;
}

class MapReader {
 public:
  MapReader(const JsonEntry& map, const ReadOptions& options)
      : map_(map),
        options_(&options),
        is_infinite_(map.text_of("infinite") == "true" || map.text_of("infinite") == "1") {
    if (const std::string_view kind = map.text_of("orientation");
        kind == "hexagonal" || kind == "staggered") {
      throw Error(fmt::format(
          "{} maps are not supported, as their cells have other neighbours; use an orthogonal map",
          kind));
    }
    gather_layers(map, {}, "", layers_);
    std::ranges::copy_if(layers_, std::back_inserter(tile_layers_), &Layer::has_tiles);
  }

  LoadedMap read() && {
    TileCosts costs(map_, *options_);
    const std::vector<Layer> chosen = choose(costs);
    const Area bounds = is_infinite_ ? bounds_of_chunks() : whole(extent_of(chosen.front()));
    LayerStack stack(bounds.extent(), costs.of_empty_cell());
    ObjectWalls walls(map_, bounds.first, stack);
    for (const Layer& layer : chosen) {
      try {
        layer.has_tiles ? lay_tiles(layer, bounds, costs, stack)
                        : walls.lay(layer.entry, layer.offset);
      } catch (const FileError&) {
        throw;
      } catch (const Error& error) {
        throw Error(fmt::format("layer {}: {}", quote(layer.name), error.what()));
      }
    }
    note_property_off_tiles(costs);
    costs.review(notes_);
    walls.review(notes_);
    Grid grid = std::move(stack).finish();
    if (!options_->property && options_->legend.empty() && grid.free_count() == 0) {
      notes_.emplace_back(
          "every tile was read as a wall, so no cell is free; --legend frees the floor, as in "
          "'1-4=1'");
    }
    const std::vector<std::string> names = names_in(chosen);
    return {.grid = std::move(grid),
            .notes = std::move(notes_),
            .layers = names,
            .method = describe(names)};
  }

 private:
  std::vector<Layer> choose(const TileCosts& costs) {
    std::vector<Layer> chosen;
    chosen.reserve(options_->layers.size());
    for (const std::string& name : options_->layers) {
      chosen.push_back(layer_named(name));
    }
    if (std::ranges::any_of(chosen, &Layer::has_tiles)) {
      return chosen;
    }
    if (!chosen.empty()) {
      add_or_note_tile_layers(chosen);
      return chosen;
    }
    if (tile_layers_.empty() && !layers_.empty()) {
      throw Error(concat("the map has no tile layer; take the shapes of one of ",
                         quoted_list(names_in(layers_)), " as walls with --layer"));
    }
    note_unread_objects();
    if (options_->property && !tile_layers_.empty()) {
      return tile_layers_;
    }
    const std::string unread = costs.unread_properties();
    return {tile_layers_[pick_by_name(names_in(tile_layers_), {}, "tile layer",
                                      unread.empty() ? "--layer" : "--layer. Also, " + unread)]};
  }

  [[nodiscard]] Layer layer_named(const std::string& name) const {
    if (std::ranges::count(layers_, name, &Layer::path) == 1 &&
        name.find('/') != std::string::npos) {
      return *std::ranges::find(layers_, name, &Layer::path);
    }
    // A tile layer wins over an object layer of the same name.
    const bool is_of_tiles = std::ranges::count(tile_layers_, name, &Layer::name) > 0;
    const std::vector<Layer>& among = is_of_tiles ? tile_layers_ : layers_;
    return among[pick_by_name(names_in(among), name, is_of_tiles ? "tile layer" : "layer",
                              "--layer")];
  }

  /// A property is one of tiles, so it needs some.
  void add_or_note_tile_layers(std::vector<Layer>& chosen) {
    if (options_->property) {
      chosen.insert(chosen.end(), tile_layers_.begin(), tile_layers_.end());
    } else if (!tile_layers_.empty()) {
      notes_.push_back(concat("the tiles of ", quoted_list(names_in(tile_layers_)),
                              " were not read; --layer repeats"));
    }
  }

  void note_unread_objects() {
    std::vector<std::string> names;
    for (const Layer& layer : layers_) {
      if (!layer.entry.items_of("objects").empty()) {
        names.push_back(layer.name);
      }
    }
    if (!names.empty()) {
      notes_.push_back(concat("the objects of ", quoted_list(names),
                              " were not read; --layer makes walls of their shapes"));
    }
  }

  void note_property_off_tiles(const TileCosts& costs) {
    const auto has_it = [&](const JsonEntry& holder) { return costs.is_property_of(holder); };
    std::vector<std::string> names;
    for (const Layer& layer : layers_) {
      if (has_it(layer.entry) || std::ranges::any_of(layer.entry.items_of("objects"), has_it)) {
        names.push_back(layer.name);
      }
    }
    if (!names.empty()) {
      notes_.push_back(
          concat("the property counts only on tiles, and was not read on the layers or objects of ",
                 quoted_list(names)));
    }
  }

  /// The map's own, which files from scripts may leave to their layers.
  [[nodiscard]] Extent extent_of(const Layer& layer) const {
    const JsonEntry& holder = map_.find("width") || map_.find("height") ? map_ : layer.entry;
    return {holder.at("width").whole(1, max_side), holder.at("height").whole(1, max_side)};
  }

  /// Over all layers, so that a cell keeps its place whichever are chosen.
  Area bounds_of_chunks() {
    std::optional<Area> bounds;
    for (const Layer& layer : tile_layers_) {
      for (const Block& block : blocks_of(layer.entry, true)) {
        const Area cells = block.cells;
        bounds = bounds.value_or(cells).including(cells.first).including(cells.end - Point{1, 1});
      }
    }
    const Area found = bounds ? *bounds : whole(extent_of(layers_.front()));
    notes_.push_back(
        concat("the map is infinite, and was read as far as its chunks reach; cell 0,0 "
               "is Tiled's ",
               to_string(found.first)));
    return found;
  }

  void lay_tiles(const Layer& layer, Area bounds, TileCosts& costs, LayerStack& stack) {
    const Extent map = bounds.extent();
    const auto lay = [&](Point cell, std::uint32_t id) {
      if (const std::optional<double> cost = costs.of(id)) {
        stack.lay(cell - bounds.first, *cost);
      }
    };
    for (const Block& block : blocks_of(layer.entry, is_infinite_)) {
      if (const Extent own = block.cells.extent(); !is_infinite_ && own != map) {
        throw Error(fmt::format("it is {}x{}, but the map is {}x{}; export the map again",
                                own.width, own.height, map.width, map.height));
      }
      count_cells(block.cells.extent().cell_count());
      for_each_tile(block, layer.entry.text_of("compression"), lay);
    }
    if (layer.offset != PlanePoint{}) {
      notes_.push_back(
          fmt::format("layer {} is drawn {},{} pixels off its cells, and was read on them",
                      quote(layer.name), layer.offset.x, layer.offset.y));
    }
  }

  /// Packed layers are tiny, so without a limit a small file could unpack for hours.
  void count_cells(std::size_t count) {
    constexpr std::size_t limit = 2 * Extent{max_side, max_side}.cell_count();
    cells_read_ += count;
    if (cells_read_ > limit) {
      throw Error(concat("the chosen layers pass the limit of ", limit, " cells between them"));
    }
  }

  [[nodiscard]] std::string describe(std::span<const std::string> names) const {
    return concat(names.size() == 1 && std::ranges::count(tile_layers_, names[0], &Layer::name) > 0
                      ? "the tiles of layer"
                      : "layer",
                  names.size() > 1 ? "s " : " ", quoted_list(names),
                  options_->property ? ", by their property " + quote(*options_->property) : "");
  }

  JsonEntry map_;
  const ReadOptions* options_;
  bool is_infinite_;
  std::vector<Layer> layers_;
  std::vector<Layer> tile_layers_;
  std::vector<std::string> notes_;
  std::size_t cells_read_ = 0;
};

}  // namespace

LoadedMap map_of(const Document& document, const ReadOptions& options) {
  return MapReader(document.root(), options).read();
}

LoadedMap read_xml_map(InputFile& input, const ReadOptions& options) {
  const Document document{input.name(), read_xml(input)};
  if (document.tree.key != "map") {
    throw Error(concat("a Tiled map is a <map>, and this is a ", quote(document.tree.key)));
  }
  return map_of(document, options);
}

}  // namespace gridpath::tiled
