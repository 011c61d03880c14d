#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "gridpath/formats/json_entry.hpp"
#include "gridpath/formats/read_options.hpp"

namespace gridpath::tiled {

/// What each tile of a map costs, by the legend and by the properties in its tile sets.
class TileCosts {
 public:
  /// A tile set that cannot be read is an `Error` if a property is asked for, and else a note.
  TileCosts(const JsonEntry& map, const ReadOptions& options);

  [[nodiscard]] double of_empty_cell() const;
  /// Nothing for a tile that leaves the cell as the other layers have it.
  [[nodiscard]] std::optional<double> of(std::uint32_t id);
  /// Tells of properties that were not asked for. Empty if there are none.
  [[nodiscard]] std::string unread_properties() const;
  /// Whether a layer or an object has the property that was asked for.
  [[nodiscard]] bool is_property_of(const JsonEntry& holder) const;
  /// Call after the last tile.
  void review(std::vector<std::string>& notes) const;

 private:
  void choose_property(std::string_view asked);
  void require_property() const;
  void read_tile_set(const JsonEntry& listed);
  void take_tiles(const JsonEntry& set, std::uint32_t first_id);
  void take_property(std::uint32_t id, std::string_view name, const JsonEntry& value);
  void take_cost(std::uint32_t id, const std::string& text, const JsonEntry& value);

  const ReadOptions* options_;
  /// The two parts of a property that is asked for as `NAME=VALUE`.
  std::optional<std::string> property_;
  std::optional<std::string> wall_value_;
  /// Of that property, as the tiles have them.
  std::set<std::string> values_;
  std::map<std::uint32_t, double> by_property_;
  std::set<std::string> all_names_;
  /// Of the properties that are booleans or numbers.
  std::set<std::string> names_;
  /// Among the values of the chosen property. Another number is neither 0 nor 1.
  bool has_number_ = false;
  bool has_zero_ = false;
  bool has_other_number_ = false;
  std::set<std::uint32_t> with_shapes_;
  std::set<std::string> files_;
  std::vector<std::string> notes_;
  /// The tiles that have been met.
  std::unordered_map<std::uint32_t, std::optional<double>> met_;
};

}  // namespace gridpath::tiled
