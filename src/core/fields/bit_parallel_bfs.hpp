#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "grid/bit_matrix.hpp"

namespace gridpath {

/// This breadth-first search finds every cell's distance when each of 4 moves costs 1. A tile of 8
/// by 8 cells is one word, so a few shifts move the frontier through the whole tile.
class BitParallelBfs {
 public:
  /// Writes each reachable cell's distance from `sources` to `costs`, and returns their number. Any
  /// other cell gets `wall` if the last call reached it, and must already hold `wall` if not.
  std::size_t run(const BitMatrix& open, std::span<const Point> sources, double* costs);

 private:
  using Bits = std::uint64_t;
  /// This is the search state of 8 by 8 cells, as bit masks in which cell x,y is bit 8y + x.
  struct Tile {
    Bits unvisited;
    /// This bit mask marks the tile's cells that the breadth-first search visits in its next round.
    Bits next;
  };
  struct TileRecord {
    Bits open;
    Bits reached;
  };
  struct Frontier {
    Bits cells;
    std::uint32_t tile;
  };

  [[nodiscard]] std::uint32_t tile_of(Point cell) const {
    return (tiles_per_row_ * ((cell.y / 8) + 1)) + (cell.x / 8) + 1;
  }
  void size_for(Extent extent);
  static void prefill(const BitMatrix& open, double* costs);
  void load_tiles(const BitMatrix& open);
  std::size_t clear_unreached(double* costs);
  void write_cost(Bits cells, double cost, double* first) const;
  /// Runs one round of the search: writes `cost` to the frontier cells in the first `count` tiles
  /// of `next_tiles_`, then lists the tiles of the next frontier there and returns their number.
  std::size_t step(std::size_t count, double cost, double* costs);

  /// These tiles cover the map, with a border of empty tiles around it.
  std::vector<Tile> tiles_;
  std::vector<TileRecord> records_;
  std::vector<CellIndex> first_cells_;
  std::uint32_t tiles_per_row_ = 0;
  std::array<CellIndex, 64> offsets_{};
  std::vector<std::uint32_t> next_tiles_;
  std::vector<Frontier> frontiers_;
};

}  // namespace gridpath
