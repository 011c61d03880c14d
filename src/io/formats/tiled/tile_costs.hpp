#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "formats/common/read_options.hpp"
#include "formats/tiled/document.hpp"
#include "formats/tiled/tile_sets.hpp"

namespace gridpath::tiled {

/// Decides what each tile and object costs, from the legend, a property and collision shapes.
class TileCosts {
 public:
  TileCosts(const JsonEntry& map, const TileSets& sets, const ReadOptions& options);

  /// True if --property or --shapes picks the walls. Otherwise any tile is a wall by default.
  [[nodiscard]] bool is_selective() const { return property_ || options_->shapes; }
  [[nodiscard]] double of_empty_cell() const;
  /// True if the tile is a wall because it has collision shapes.
  [[nodiscard]] bool is_walled_by_shapes(std::uint32_t id) const;

  /// Returns the user's chosen property from the layer, or else from its nearest group that has it.
  [[nodiscard]] std::optional<Property> property_of(const Layer& layer);
  /// Returns the cost of tile `id`, or nothing if the tile has no effect on its cell. `of_layer` is
  /// the property named by --property, if the tile's layer has it.
  [[nodiscard]] std::optional<double> of_tile(std::uint32_t id,
                                              const std::optional<Property>& of_layer);
  [[nodiscard]] std::optional<double> of_tile_object(const Object& object, std::uint32_t id,
                                                     const std::optional<Property>& of_layer);
  /// Returns the cost of an object that is not a tile, or nothing if no property gives it one.
  [[nodiscard]] std::optional<double> of_object(const Object& object,
                                                const std::optional<Property>& of_layer);

  /// True if this layer or object has the property named by --property, without inheriting it.
  [[nodiscard]] bool is_written_on(const JsonEntry& holder) const;
  /// Returns a note that lists the tiles' possible cost properties, or "" if --property was given.
  [[nodiscard]] std::string unread_properties() const;

  /// Throws an `Error` if --property or --shapes matched nothing, or is ambiguous. Call it last.
  void require_clear_choice() const;
  /// Throws an `Error` if the tiles in use differ in their properties or in having shapes.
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
  [[nodiscard]] std::optional<Property> require_resolved(const Lookup& found,
                                                         std::string_view holder) const;
  [[nodiscard]] std::optional<double> cost_with(std::uint32_t id,
                                                const std::optional<Property>& property);
  /// Returns the cost that a property's value stands for, and records the value. Throws if invalid.
  double cost_of(const Property& property);
  /// Returns the cost for a property of something placed on the map. A cost of 0 could mean a wall
  /// or free ground, so it is an `Error`, whose message includes `advice`.
  [[nodiscard]] double cost_in_use(const Property& property, std::string_view advice);
  [[nodiscard]] bool has_used_shapes() const;

  const TileSets* sets_;
  const ReadOptions* options_;
  PropertyFinder finder_;
  /// These are the two parts of `--property NAME=VALUE`: the name, and the value that marks walls.
  std::optional<std::string> property_;
  std::optional<std::string> wall_value_;
  /// This holds every value seen so far of the property named by --property.
  std::set<std::string> values_;
  bool has_wall_value_ = false;
  bool has_number_besides_0_and_1_ = false;
  bool uses_number_ = false;
  std::string undefined_class_;
  std::set<std::string> all_names_;
  /// This holds the names of the tiles' properties that are booleans or numbers.
  std::set<std::string> cost_names_;
  std::set<std::uint32_t> used_ids_;
  std::size_t properties_seen_ = 0;
};

}  // namespace gridpath::tiled
