#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "formats/read_options.hpp"
#include "formats/tiled/layer.hpp"
#include "formats/tiled/tile_sets.hpp"

namespace gridpath::tiled {

/// What each tile and object of a map costs, by the legend, a property and collision shapes.
class TileCosts {
 public:
  TileCosts(const JsonEntry& map, const TileSets& sets, const ReadOptions& options);

  /// Whether a property or collision shapes decide, so that not every tile is a wall.
  [[nodiscard]] bool is_selective() const { return property_ || options_->shapes; }
  [[nodiscard]] double of_empty_cell() const;
  /// Whether the tile is a wall on account of its collision shapes.
  [[nodiscard]] bool is_walled_by_shapes(std::uint32_t id) const;

  /// The chosen property as a layer or its nearest group has it.
  [[nodiscard]] std::optional<Property> property_of(const Layer& layer);
  /// These three take the layer's property. They give nothing where the cell is left as the other
  /// layers have it, and the last also where there is no property to go by.
  [[nodiscard]] std::optional<double> of_tile(std::uint32_t id,
                                              const std::optional<Property>& of_layer);
  [[nodiscard]] std::optional<double> of_tile_object(const Object& object, std::uint32_t id,
                                                     const std::optional<Property>& of_layer);
  [[nodiscard]] std::optional<double> of_object(const Object& object,
                                                const std::optional<Property>& of_layer);

  /// Whether the chosen property is written on a layer or an object itself.
  [[nodiscard]] bool is_written_on(const JsonEntry& holder) const;
  /// Tells of properties that were not asked for. Empty if there are none.
  [[nodiscard]] std::string unread_properties() const;

  /// Call these after the last layer. The first throws an `Error` if the chosen property or the
  /// shapes are missing or can be meant in two ways. The second is for a map read without options,
  /// and throws one if its author has told the tiles apart.
  void require_clear_choice() const;
  void require_tiles_alike() const;
  void review(std::vector<std::string>& notes) const;

 private:
  void survey_tiles();
  void require_property() const;
  [[nodiscard]] Lookup written_in(const std::vector<Property>& properties);
  [[nodiscard]] Lookup default_in(std::string_view type, std::string_view use);
  [[nodiscard]] Lookup on_set(const JsonEntry& set);
  [[nodiscard]] Lookup on_tile(std::uint32_t id);
  [[nodiscard]] Lookup written_on(const Object& object);
  [[nodiscard]] std::optional<Property> settled(const Lookup& found, std::string_view holder) const;
  [[nodiscard]] std::optional<double> cost_with(std::uint32_t id,
                                                const std::optional<Property>& property);
  /// Checks the value, and keeps count of what kinds of value there are.
  double cost_of(const Property& property);
  /// The same, for a value that is on the map and not only in a tile set.
  [[nodiscard]] double cost_in_use(const Property& property, std::string_view advice);
  [[nodiscard]] bool has_used_shapes() const;

  const TileSets* sets_;
  const ReadOptions* options_;
  PropertyFinder finder_;
  /// The two parts of a property that is asked for as `NAME=VALUE`.
  std::optional<std::string> property_;
  std::optional<std::string> wall_value_;
  /// The values of that property that have been seen, and what is among them.
  std::set<std::string> values_;
  bool has_wall_value_ = false;
  bool has_number_besides_0_and_1_ = false;
  bool uses_number_ = false;
  std::string undefined_class_;
  std::set<std::string> all_names_;
  /// Of the tiles' properties that are booleans or numbers.
  std::set<std::string> cost_names_;
  std::set<std::uint32_t> used_ids_;
  std::size_t properties_seen_ = 0;
};

}  // namespace gridpath::tiled
