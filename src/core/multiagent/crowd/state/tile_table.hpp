#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "grid/extent.hpp"
#include "grid/point.hpp"
#include "support/overhead_budget.hpp"

namespace gridpath::multiagent {

/// This table holds a value for each cell, in tiles that are allocated when first written. That
/// saves memory where each unit has a table and touches only a band of the map.
template <class Value>
class TileTable {
 public:
  explicit TileTable(Extent extent, Value blank = {})
      : columns_((extent.width / side) + 1),
        tiles_(columns_ * ((extent.height / side) + 1)),
        blank_(std::move(blank)) {}

  [[nodiscard]] const Value& operator[](Point cell) const {
    const Tile* const tile = tiles_[tile_of(cell)].get();
    return tile == nullptr ? blank_ : (*tile)[place_of(cell)];
  }

  [[nodiscard]] Value& edit(Point cell) {
    std::unique_ptr<Tile>& tile = tiles_[tile_of(cell)];
    if (!tile) [[unlikely]] {
      tile = std::make_unique<Tile>();
      tile->fill(blank_);
    }
    return (*tile)[place_of(cell)];
  }

  /// Frees as much of the table's memory as `overhead` allows, and returns true once all is freed.
  /// The table must not be read afterwards.
  bool free_tiles(OverheadBudget& overhead) {
    for (; !tiles_.empty() && !overhead.is_spent(); tiles_.pop_back()) {
      overhead.spend(tiles_.back() ? 8 : 0);
    }
    return tiles_.empty();
  }

  void archive(auto& archive) {
    for (std::unique_ptr<Tile>& tile : tiles_) {
      if (!archive.copy(tile != nullptr)) {
        tile.reset();
      } else {
        archive(*(tile ? tile : tile = std::make_unique<Tile>()));
      }
    }
  }

 private:
  static constexpr unsigned side = 16;
  using Tile = std::array<Value, side * side>;

  [[nodiscard]] std::size_t tile_of(Point cell) const {
    return (cell.y / side * columns_) + (cell.x / side);
  }
  [[nodiscard]] static std::size_t place_of(Point cell) {
    return (cell.y % side * side) + (cell.x % side);
  }

  std::size_t columns_;
  std::vector<std::unique_ptr<Tile>> tiles_;
  Value blank_;
};

}  // namespace gridpath::multiagent
