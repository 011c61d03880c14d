#include "formats/tiled/tiled_map.hpp"

#include <deque>

#include "formats/tiled/layer_readers.hpp"

namespace gridpath::tiled {
namespace {

using Layers = std::vector<const Layer*>;

std::vector<std::string> names_in(const Layers& layers) {
  std::vector<std::string> names(layers.size());
  std::ranges::transform(layers, names.begin(), &Layer::name);
  return names;
}

Layer::Kind kind_of_layer(const JsonEntry& entry) {
  const std::string_view type = entry.text_of("type");
  if (type == "tilelayer" || entry.find("data") || entry.find("chunks")) {
    return Layer::Kind::tiles;
  }
  if (type == "objectgroup" || entry.find("objects")) {
    return Layer::Kind::objects;
  }
  return type == "imagelayer" ? Layer::Kind::image : Layer::Kind::group;
}

bool scrolls_apart(const JsonEntry& layer) {
  return std::ranges::any_of(std::array{"parallaxx", "parallaxy"}, [&](const char* key) {
    return layer.find(key) && layer.number_of(key) != 1;
  });
}

class MapReader {
 public:
  MapReader(const JsonEntry& map, const ReadOptions& options)
      : map_(map),
        options_(&options),
        is_infinite_(map.text_of("infinite") == "true" || map.text_of("infinite") == "1"),
        sets_(map, options, templates_, notes_),
        costs_(map, sets_, options) {
    gather_layers(map, nullptr);
  }

  LoadedMap read() && {
    chosen_ = choose();
    const Area bounds = is_infinite_ ? bounds_of_chunks() : whole(extent_of_map());
    LayerStack stack(bounds.extent(), costs_.of_empty_cell());
    OutlineFiller filler(stack);
    const Topology topology = Projection::topology_of(map_, bounds.first);
    const bool has_shape = topology != Topology::square && map_.find("tilewidth");
    LatticeShapes shapes(stack, filler, topology, has_shape ? Projection::of(map_).side_share : 0);
    const ReadContext context{map_,   options_, &sets_,  &costs_,
                              &stack, &filler,  &shapes, bounds.first};
    TileLayers tiles(context, is_infinite_);
    ObjectLayers objects(context, templates_);
    for (const Layer* layer : chosen_) {
      with_layer_name(*layer, [&] {
        layer->has_tiles() ? tiles.lay(*layer) : static_cast<void>(objects.lay(*layer, true));
      });
    }
    const Layers ambiguous = options_->layers.empty() ? lay_unnamed(objects) : Layers();
    costs_.require_clear_choice();
    if (!ambiguous.empty()) {
      throw Error(concat("the objects of ", quoted_list(names_in(ambiguous)),
                         " may be walls or only marks; name each layer that counts with --layer",
                         tile_layers_.empty() ? "" : ". The tiles are in ",
                         quoted_list(names_in(tile_layers_))));
    }
    if (const std::size_t pairs = filler.close_gaps() + (options_->thin ? 0 : shapes.close_gaps());
        pairs > 0) {
      notes_.push_back(concat(
          "lines run along ", counted(pairs, "edge"),
          " between free cells, and block the cells on both sides; --thin makes fences of them"));
    }
    Grid grid = std::move(stack).finish();
    tiles.require_clear_ground(grid);
    require_sensible_default(grid);
    note_property_left_out();
    costs_.review(notes_);
    objects.review(notes_);
    const std::vector<std::string> names = names_in(chosen_);
    return {.grid = std::move(grid),
            .notes = std::move(notes_),
            .layers = names,
            .method = describe(names),
            .rules = {topology, options_->thin ? shapes.fences() : std::vector<Link>()}};
  }

 private:
  template <class Read>
  static void with_layer_name(const Layer& layer, Read read) {
    try {
      read();
    } catch (const FileError&) {
      throw;
    } catch (const Error& error) {
      throw Error(fmt::format("layer {}: {}", quote(layer.name), error.what()));
    }
  }

  void gather_layers(const JsonEntry& holder, const Layer* group) {
    // A layer's path repeats its groups' names, so it is cut short lest long names fill the memory.
    constexpr std::size_t longest_path = 256;
    for (const JsonEntry& entry : holder.items_of("layers")) {
      Layer& layer = all_layers_.emplace_back(
          Layer{.entry = entry,
                .kind = kind_of_layer(entry),
                .name = std::string(entry.text_of("name")),
                .offset = {entry.number_of("offsetx"), entry.number_of("offsety")},
                .has_parallax = scrolls_apart(entry),
                .group = group});
      layer.path =
          ((group != nullptr ? group->path + '/' : "") + layer.name).substr(0, longest_path);
      if (group != nullptr) {
        layer.offset = {layer.offset.x + group->offset.x, layer.offset.y + group->offset.y};
        layer.has_parallax |= group->has_parallax;
      }
      if (layer.has_tiles()) {
        add_place_in_cells(layer);
        tile_layers_.push_back(&layer);
      }
      if (layer.has_tiles() || layer.kind == Layer::Kind::objects) {
        layers_.push_back(&layer);
      }
      gather_layers(entry, &layer);
    }
  }

  /// Adds to a tile layer's offset its `x` and `y`, a shift in cells that early Tiled could save.
  void add_place_in_cells(Layer& layer) const {
    const PlanePoint place{layer.entry.number_of("x"), layer.entry.number_of("y")};
    if (place != PlanePoint{}) {
      const Projection map = Projection::of(map_);
      const double across = map.kind == Projection::Kind::isometric ? map.cell.y : map.cell.x;
      const PlanePoint shift = map.on_screen({place.x * across, place.y * map.cell.y});
      layer.offset = {layer.offset.x + shift.x, layer.offset.y + shift.y};
    }
  }

  Layers choose() {
    Layers chosen;
    for (const std::string& name : options_->layers) {
      std::ranges::copy(layers_named(name), std::back_inserter(chosen));
    }
    if (std::ranges::any_of(chosen, &Layer::has_tiles)) {
      return chosen;
    }
    if (costs_.is_selective() && !layers_.empty()) {
      chosen.insert(chosen.end(), tile_layers_.begin(), tile_layers_.end());
      return chosen;
    }
    if (!chosen.empty()) {
      if (!tile_layers_.empty()) {
        notes_.push_back(concat("the tiles of ", quoted_list(names_in(tile_layers_)),
                                " were not read; --layer repeats"));
      }
      return chosen;
    }
    if (tile_layers_.empty() && !layers_.empty()) {
      throw Error(concat("the map has no tile layer; take the shapes of one of ",
                         quoted_list(names_in(layers_)), " as walls with --layer"));
    }
    const std::string unread = costs_.unread_properties();
    return {tile_layers_[pick_by_name(names_in(tile_layers_), {}, "tile layer",
                                      unread.empty() ? "--layer" : "--layer. Also, " + unread)]};
  }

  /// Returns the layers that `name` selects. A tile layer and an object layer may share a name.
  [[nodiscard]] Layers layers_named(const std::string& name) const {
    if (std::ranges::count(layers_, name, &Layer::path) == 1 &&
        name.find('/') != std::string::npos) {
      return {*std::ranges::find(layers_, name, &Layer::path)};
    }
    if (std::ranges::count(tile_layers_, name, &Layer::name) == 0) {
      return {layers_[pick_by_name(names_in(layers_), name, "layer", "--layer")]};
    }
    Layers named{tile_layers_[pick_by_name(names_in(tile_layers_), name, "tile layer", "--layer")]};
    std::ranges::copy_if(layers_, std::back_inserter(named), [&](const Layer* layer) {
      return !layer->has_tiles() && layer->name == name;
    });
    return named;
  }

  /// For when --layer is not given: adds to the map each object whose cost the other options
  /// decide. Returns the layers that also have objects which may or may not be walls.
  Layers lay_unnamed(ObjectLayers& objects) {
    Layers ambiguous;
    for (const Layer& layer : all_layers_) {
      with_layer_name(layer, [&] {
        if (layer.kind == Layer::Kind::image && costs_.is_written_on(layer.entry)) {
          throw Error("an image layer has no cells for its property; choose others with --layer");
        }
        if (layer.kind != Layer::Kind::objects) {
          return;
        }
        const ObjectLayers::Outcome outcome = objects.lay(layer, false);
        if (outcome.has_laid) {
          chosen_.push_back(&layer);
        }
        if (outcome.is_ambiguous) {
          ambiguous.push_back(&layer);
        }
      });
    }
    return ambiguous;
  }

  /// Throws an `Error` if all tiles became walls for lack of options, but some seem to be floor.
  void require_sensible_default(const Grid& grid) const {
    if (costs_.is_selective() || !options_->legend.empty() ||
        std::ranges::none_of(chosen_, &Layer::has_tiles)) {
      return;
    }
    if (grid.free_count() == 0) {
      throw Error(
          "every tile was read as a wall, so no cell is free; --shapes makes walls of just the "
          "tiles with collision shapes, --property of those with a property, and --legend frees "
          "the floor by its ids, as in '1-4=1'");
    }
    if (options_->layers.empty()) {
      costs_.require_tiles_alike();
    }
  }

  void note_property_left_out() {
    const auto has_it = [this](const JsonEntry& holder) { return costs_.is_written_on(holder); };
    const std::set<const Layer*> chosen(chosen_.begin(), chosen_.end());
    Layers left_out;
    std::ranges::copy_if(layers_, std::back_inserter(left_out), [&](const Layer* layer) {
      return !options_->layers.empty() && !chosen.contains(layer) &&
             (has_it(layer->entry) ||
              std::ranges::any_of(layer->entry.items_of("objects"), has_it));
    });
    if (!left_out.empty()) {
      notes_.push_back(concat("the property is also on the layers or objects of ",
                              quoted_list(names_in(left_out)), ", which --layer leaves out"));
    }
  }

  /// Returns the map's size. If the file omits it, as scripts may, the first chosen layer gives it.
  [[nodiscard]] Extent extent_of_map() const {
    const bool has_own = map_.find("width") || map_.find("height") || chosen_.empty();
    const JsonEntry& holder = has_own ? map_ : chosen_.front()->entry;
    return {holder.at("width").whole(1, max_side), holder.at("height").whole(1, max_side)};
  }

  /// Returns the bounds of all tile layers, so that a cell keeps its position whichever are chosen.
  Area bounds_of_chunks() {
    std::optional<Area> bounds;
    for (const Layer* layer : tile_layers_) {
      for (const Block& block : blocks_of(layer->entry, true)) {
        const Area cells = block.cells;
        bounds = bounds.value_or(cells).including(cells.first).including(cells.end - Point{1, 1});
      }
    }
    const Area found = bounds ? *bounds : whole(extent_of_map());
    notes_.push_back(
        concat("the map is infinite, and was read as far as its chunks reach; cell 0,0 "
               "is Tiled's ",
               to_string(found.first)));
    return found;
  }

  [[nodiscard]] std::string describe(std::span<const std::string> names) const {
    return concat(
        names.size() == 1 && chosen_.front()->has_tiles() ? "the tiles of layer" : "layer",
        names.size() > 1 ? "s " : " ", quoted_list(names),
        options_->property ? ", by their property " + quote(*options_->property) : "",
        options_->shapes ? ", by their collision shapes" : "");
  }

  JsonEntry map_;
  const ReadOptions* options_;
  bool is_infinite_;
  std::vector<std::string> notes_;
  Templates templates_;
  TileSets sets_;
  TileCosts costs_;
  std::deque<Layer> all_layers_;
  /// This holds the tile layers and the object layers, without groups and images.
  Layers layers_;
  Layers tile_layers_;
  Layers chosen_;
};

}  // namespace

LoadedMap map_of(const Document& document, const ReadOptions& options) {
  static_cast<void>(Projection::kind_of(document.root()));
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
