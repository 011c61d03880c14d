#include <map>

#include "formats/common/layers.hpp"
#include "formats/json/json_entry.hpp"
#include "formats/json_map.hpp"
#include "grid/area.hpp"

namespace gridpath {
namespace {

JsonTree read_ldtk_tree(InputFile& input) {
  static constexpr auto keys = std::to_array<std::string_view>(
      {"__cHei", "__cWid", "__gridSize", "__identifier", "__pxTotalOffsetX", "__pxTotalOffsetY",
       "__type", "defs", "externalRelPath", "identifier", "intGridCsv", "intGridValues",
       "layerInstances", "layers", "levels", "value", "worlds"});
  // Only these keys are kept, since most of an LDtk file is automatically placed tiles.
  return read_json_tree(input, {keys, "intGridCsv", 50'000'000});
}

std::vector<std::string> texts_of(std::span<const JsonEntry> entries, std::string_view key) {
  std::vector<std::string> texts;
  for (const JsonEntry& entry : entries) {
    texts.emplace_back(entry.text_of(key));
  }
  return texts;
}

/// Returns the level that is `wanted`. In a project of several worlds a level is named
/// `world/level`, or just `level` if no other has that name.
JsonEntry pick_level(const JsonEntry& project, const std::optional<std::string>& wanted) {
  std::vector<JsonEntry> levels = project.items_of("levels");
  std::vector<std::string> names = texts_of(levels, "identifier");
  for (const JsonEntry& world : project.items_of("worlds")) {
    for (const JsonEntry& level : world.items_of("levels")) {
      levels.push_back(level);
      names.push_back(concat(world.text_of("identifier"), "/", level.text_of("identifier")));
    }
  }
  const std::vector<std::string> bare = texts_of(levels, "identifier");
  const bool is_unique = wanted && std::ranges::count(bare, *wanted) == 1;
  return levels[pick_by_name(is_unique ? bare : names, wanted, "level", "--level")];
}

class LevelReader {
 public:
  /// Prepares to read `level`. The IntGrid values have names only if `project` is given.
  LevelReader(const JsonEntry& level, const std::optional<JsonEntry>& project,
              const ReadOptions& options)
      : legend_(&options.legend), footprint_(options.footprint) {
    choose_layers(level, options);
    for (const JsonEntry& definition : project && project->find("defs")
                                           ? project->at("defs").items_of("layers")
                                           : std::vector<JsonEntry>()) {
      take_names(definition);
    }
    require_known_entries(project.has_value());
    map_.method =
        concat("the values of layer", layers_.size() > 1 ? "s " : " ", quoted_list(map_.layers),
               " in level ", quote(level.text_of("identifier")));
  }

  LoadedMap read() && {
    LayerStack stack(extent_of(layers_.front()), legend_->find_number(0).value_or(1));
    for (const JsonEntry& layer : layers_) {
      lay(layer, stack);
    }
    map_.grid = std::move(stack).finish();
    review_walled_names();
    return std::move(map_);
  }

 private:
  static Extent extent_of(const JsonEntry& layer) {
    return {layer.at("__cWid").whole(1, max_side), layer.at("__cHei").whole(1, max_side)};
  }

  /// Reports the named IntGrid values that became walls by default, as a note or an `Error`. Values
  /// that the author has named differently, such as stone and ladder, are seldom all walls.
  void review_walled_names() {
    const std::string names = quoted_list(std::vector(walled_names_.begin(), walled_names_.end()));
    if (legend_->empty() &&
        (walled_names_.size() > 1 || std::ranges::any_of(walled_names_, names_free_cells))) {
      throw Error(concat("the values ", names,
                         " may be walls or ground; --legend says which, as in 'NAME=1,*=wall'"));
    }
    if (!walled_names_.empty() && names_.size() > 1) {
      map_.notes.push_back(
          concat("the values ", names, " were read as walls; --legend gives one a cost"));
    }
  }

  /// Returns the cells that the value in a layer's cell 0,0 covers: one, or up to four if the
  /// layer's offset is not a whole number of cells.
  [[nodiscard]] Area footprint_of(const JsonEntry& layer) const {
    const PlanePoint offset{layer.number_of("__pxTotalOffsetX"),
                            layer.number_of("__pxTotalOffsetY")};
    if (offset == PlanePoint{} || footprint_ == Footprint::cell) {
      return square_at({}, 1);
    }
    const double side = layer.at("__gridSize").whole(1, 1 << 20);
    const auto down = [&](double pixels) { return static_cast<int>(std::floor(pixels / side)); };
    const Area cells{{down(offset.x), down(offset.y)}, {1 - down(-offset.x), 1 - down(-offset.y)}};
    if (cells.extent().cell_count() > 1 && !footprint_) {
      throw layer.fault(fmt::format(
          "layer {} has an offset of {},{} pixels; --footprint cell reads a value on its own cell, "
          "and --footprint image on all that it covers",
          quote(layer.text_of("__identifier")), offset.x, offset.y));
    }
    return cells;
  }

  void choose_layers(const JsonEntry& level, const ReadOptions& options) {
    std::vector<JsonEntry> grids = level.at("layerInstances").items();
    std::erase_if(grids,
                  [](const JsonEntry& layer) { return layer.text_of("__type") != "IntGrid"; });
    const std::vector<std::string> names = texts_of(grids, "__identifier");
    std::vector<std::optional<std::string>> wishes(options.layers.begin(), options.layers.end());
    wishes.resize(std::max<std::size_t>(wishes.size(), 1));
    for (const std::optional<std::string>& wish : wishes) {
      layers_.push_back(grids[pick_by_name(names, wish, "IntGrid layer", "--layer")]);
    }
    map_.layers = texts_of(layers_, "__identifier");
  }

  void take_names(const JsonEntry& definition) {
    const std::string layer(definition.text_of("identifier"));
    if (std::ranges::count(map_.layers, layer) == 0) {
      return;
    }
    for (const JsonEntry& value : definition.items_of("intGridValues")) {
      if (const std::string_view name = value.text_of("identifier");
          !name.empty() && value.find("value")) {
        names_[{layer, value.at("value").whole(0, INT32_MAX)}] = name;
      }
    }
  }

  void require_known_entries(bool has_project) const {
    std::vector<std::string> known;
    known.reserve(names_.size());
    for (const auto& [value, name] : names_) {
      known.push_back(name);
    }
    legend_->require_each(
        [&](const Legend::Entry& entry) {
          return entry.has_whole_number_in({0, UINT32_MAX}) ||
                 std::ranges::count(known, lowercase(entry.value), lowercase) > 0;
        },
        has_project ? concat("an IntGrid has whole numbers", known.empty() ? "" : ", named ",
                             quoted_list(known))
                    : "only the project names values, so open its .ldtk and give --level");
  }

  double cost_of(const std::string& layer, std::uint32_t value) {
    const auto named = names_.find({layer, value});
    const bool has_name = named != names_.end();
    for (const std::optional<double> cost : {has_name ? legend_->find(named->second) : std::nullopt,
                                             legend_->find_number(value), legend_->fallback()}) {
      if (cost) {
        return *cost;
      }
    }
    if (has_name) {
      walled_names_.insert(named->second);
    }
    return wall;
  }

  void lay(const JsonEntry& layer, LayerStack& stack) {
    const std::string name(layer.text_of("__identifier"));
    const Extent extent = stack.extent();
    if (extent_of(layer) != extent ||
        layer.number_of("__gridSize") != layers_.front().number_of("__gridSize")) {
      throw layer.fault("its cells are not of the size of the other layers'");
    }
    if (!layer.find("intGridCsv")) {
      throw layer.fault("there is no 'intGridCsv'; save the project with LDtk 0.8 or later");
    }
    const std::vector<std::uint32_t>& values = layer.at("intGridCsv").tree().cells;
    if (values.size() != extent.cell_count()) {
      throw layer.fault(fmt::format("it has {} for {}x{} cells", counted(values.size(), "value"),
                                    extent.width, extent.height));
    }
    std::map<std::uint32_t, double> costs;
    const Area footprint = footprint_of(layer);
    for_each_point(extent, [&](Point cell) {
      if (const std::uint32_t value = values[extent.index_of(cell)]; value != 0) {
        const auto known = costs.find(value);
        const double cost =
            known == costs.end() ? costs[value] = cost_of(name, value) : known->second;
        for_each_point(footprint, [&](Point shift) {
          if (extent.contains(cell + shift)) {
            stack.lay(cell + shift, cost);
          }
        });
      }
    });
  }

  const Legend* legend_;
  std::optional<Footprint> footprint_;
  std::vector<JsonEntry> layers_;
  /// This holds the name of each IntGrid value, by the layer's name and the value.
  std::map<std::pair<std::string, std::uint32_t>, std::string> names_;
  std::set<std::string> walled_names_;
  LoadedMap map_;
};

}  // namespace

LoadedMap read_ldtk_map(InputFile& input, const ReadOptions& options) {
  const JsonTree tree = read_ldtk_tree(input);
  const JsonEntry root(tree, "", input.name());
  if (root.find("layerInstances")) {
    static_cast<void>(pick_by_name(texts_of({&root, 1}, "identifier"), options.level, "level", ""));
    return LevelReader(root, std::nullopt, options).read();
  }
  const JsonEntry level = pick_level(root, options.level);
  if (level.find("layerInstances")) {
    return LevelReader(level, root, options).read();
  }
  InputFile own_file(named_file(input.name(), level.at("externalRelPath").text(), "the level"));
  const JsonTree own_tree = read_ldtk_tree(own_file);
  return LevelReader({own_tree, "", own_file.name()}, root, options).read();
}

}  // namespace gridpath
