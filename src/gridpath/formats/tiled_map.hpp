#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gridpath/formats/json_reader.hpp"
#include "gridpath/formats/read_options.hpp"
#include "gridpath/formats/tile_layer.hpp"

namespace gridpath {

/// Picks one tile layer out of a Tiled JSON map as it streams past. Tiled sorts its keys, so a
/// layer's data comes before its name and size and has to be held until the layer ends.
class TiledMap final : public JsonHandler {
 public:
  explicit TiledMap(const ReadOptions& options) : options_(&options) {}

  void on_begin(bool is_array) override;
  void on_end() override;
  void on_key(std::string_view key) override { key_ = key; }
  void on_scalar(JsonScalar kind, std::string_view text) override;
  [[nodiscard]] std::size_t longest_value() const override;

  [[nodiscard]] bool has_layers() const { return has_layers_; }
  [[nodiscard]] LoadedMap finish() const;

 private:
  enum class Part : std::uint8_t { map, layer_list, layer, data, other };

  [[nodiscard]] Part part_that_begins(bool is_array) const;
  [[nodiscard]] std::size_t most_tiles() const;
  [[nodiscard]] const TileLayer& only_choice() const;
  void count_value();
  void take_map_field(std::string_view text);
  void take_layer_field(JsonScalar kind, std::string_view text);
  void take_tile(std::string_view text);
  void end_layer();

  const ReadOptions* options_;
  std::vector<Part> parts_;
  std::string key_;
  Extent extent_;
  bool has_layers_ = false;
  std::size_t values_ = 0;
  /// The layer being read, after the groups that hold it.
  std::vector<TileLayer> open_layers_;
  std::vector<std::string> quoted_names_;
  std::optional<TileLayer> chosen_;
  std::size_t choices_ = 0;
};

}  // namespace gridpath
