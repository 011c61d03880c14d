#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "formats/json_reader.hpp"
#include "grid/extent.hpp"

namespace gridpath {

/// A JSON value that remembers its line, so that a message can name it.
struct JsonTree {
  enum class Shape : std::uint8_t { scalar, array, object };

  Shape shape = Shape::scalar;
  JsonScalar kind = JsonScalar::null;
  /// Of a scalar.
  std::string text;
  /// Within an object.
  std::string key;
  std::size_t line = 0;
  std::vector<JsonTree> children;
  /// In place of children, for an array of cells.
  std::vector<std::uint32_t> cells;
};

/// Of a sieved file, besides its cells.
inline constexpr std::size_t max_tree_values = 4'000'000;

/// Builds a tree from a reader's events.
class TreeBuilder final : public JsonHandler {
 public:
  /// Says what to hold of a large file.
  struct Sieve {
    /// The members to keep, or none for all.
    std::span<const std::string_view> keys;
    /// The member whose arrays hold cells.
    std::string_view cells_key;
    std::size_t most_dropped = 0;
  };

  TreeBuilder(const Place& place, Sieve sieve) : place_(&place), sieve_(sieve) {}

  void on_begin(bool is_array) override;
  void on_end() override;
  void on_key(std::string_view key) override;
  void on_scalar(JsonScalar kind, std::string_view text) override;
  [[nodiscard]] std::size_t longest_value() const override;

  [[nodiscard]] JsonTree finish() && { return std::move(open_.front().children.front()); }

 private:
  [[nodiscard]] bool is_in_cells() const;
  /// Counts a value, and tells whether it is to be dropped.
  [[nodiscard]] bool drops_value();
  [[nodiscard]] JsonTree next(JsonTree::Shape shape);
  [[nodiscard]] std::size_t most_cells() const;
  void add_cell(std::string_view text);
  void count_bytes(std::size_t bytes);

  const Place* place_;
  Sieve sieve_;
  /// The first stands for the file.
  std::vector<JsonTree> open_{1};
  std::vector<std::set<std::string>> keys_;
  std::string key_;
  /// By the top object's own members, as far as they have come.
  Extent extent_{max_side, max_side};
  bool drops_member_ = false;
  int dropped_depth_ = 0;
  std::size_t dropped_ = 0;
  std::size_t kept_ = 0;
  std::size_t bytes_ = 0;
};

/// A key that an object has twice is an `Error`.
[[nodiscard]] JsonTree read_json_tree(const std::filesystem::path& path);
[[nodiscard]] JsonTree read_json_tree(InputFile& input, TreeBuilder::Sieve sieve);

}  // namespace gridpath
