#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "formats/json/json_reader.hpp"
#include "grid/extent.hpp"

namespace gridpath {

/// Holds a JSON value with its line number, so that a message can name the line.
struct JsonTree {
  enum class Shape : std::uint8_t { scalar, array, object };

  Shape shape = Shape::scalar;
  JsonScalar kind = JsonScalar::null;
  /// This is the text of a scalar, and is empty for an array or an object.
  std::string text;
  std::string key;
  std::size_t line = 0;
  std::vector<JsonTree> children;
  /// An array of cells keeps its numbers here, compactly, and has no children.
  std::vector<std::uint32_t> cells;
};

/// A filtered tree may hold at most this many JSON values, not counting the numbers of map cells.
inline constexpr std::size_t max_tree_values = 4'000'000;

class TreeBuilder final : public JsonHandler {
 public:
  /// Says which parts of a large file to keep in the tree.
  struct Filter {
    /// Only members with these keys are kept. If there are no keys, all members are kept.
    std::span<const std::string_view> keys;
    /// Arrays under this key hold a map's cells, which are stored in `JsonTree::cells`.
    std::string_view cells_key;
    std::size_t most_dropped = 0;
  };

  TreeBuilder(const Place& place, Filter filter) : place_(&place), filter_(filter) {}

  void on_begin(bool is_array) override;
  void on_end() override;
  void on_key(std::string_view key) override;
  void on_scalar(JsonScalar kind, std::string_view text) override;
  [[nodiscard]] std::size_t longest_value() const override;

  [[nodiscard]] JsonTree finish() && { return std::move(open_.front().children.front()); }

 private:
  [[nodiscard]] bool is_in_cells() const;
  /// Counts the next value towards the limits, and returns whether the filter drops it.
  [[nodiscard]] bool drops_value();
  [[nodiscard]] JsonTree next(JsonTree::Shape shape);
  [[nodiscard]] std::size_t most_cells() const;
  void add_cell(std::string_view text);
  void count_bytes(std::size_t bytes);

  const Place* place_;
  Filter filter_;
  /// This holds the unfinished arrays and objects. The first entry stands for the whole file.
  std::vector<JsonTree> open_{1};
  std::vector<std::set<std::string>> keys_;
  std::string key_;
  /// This is the map's size from the top-level `width` and `height`, or the maximum until read.
  Extent extent_{max_side, max_side};
  bool drops_member_ = false;
  int dropped_depth_ = 0;
  std::size_t dropped_ = 0;
  std::size_t kept_ = 0;
  std::size_t bytes_ = 0;
};

/// Reads a whole JSON file into a tree. Throws an `Error` if an object has a key twice.
[[nodiscard]] JsonTree read_json_tree(const std::filesystem::path& path);
[[nodiscard]] JsonTree read_json_tree(InputFile& input, TreeBuilder::Filter filter);

}  // namespace gridpath
