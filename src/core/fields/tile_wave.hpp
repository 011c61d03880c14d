#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "grid/bit_matrix.hpp"

namespace gridpath {

/// A whole field where each of 4 moves costs 1. The front moves through a tile of 8 by 8 cells in a
/// few shifts of one word.
class TileWave {
 public:
  /// Writes the costs of the cells that it reaches, and counts those. The others get `wall` if the
  /// last call reached them, and must have it if not.
  std::size_t spread(const BitMatrix& open, std::span<const Point> sources, double* costs);

 private:
  using Bits = std::uint64_t;
  /// Cell x,y of a tile is bit 8y + x.
  struct Tile {
    Bits dry;
    /// Where the front will be next.
    Bits due;
  };
  struct Ground {
    Bits open;
    /// By the last wave.
    Bits reached;
  };
  struct Front {
    Bits cells;
    std::uint32_t tile;
  };

  [[nodiscard]] std::uint32_t tile_of(Point cell) const {
    return (tiles_per_row_ * ((cell.y / 8) + 1)) + (cell.x / 8) + 1;
  }
  void size_for(Extent extent);
  static void warm_up(const BitMatrix& open, double* costs);
  void lay_tiles(const BitMatrix& open);
  std::size_t ebb(double* costs);
  void write_cost(Bits cells, double cost, double* first) const;
  /// Takes the tiles of `due_`, and lists there those that are due after them.
  std::size_t step(std::size_t count, double cost, double* costs);

  /// With a rim of empty tiles.
  std::vector<Tile> tiles_;
  std::vector<Ground> grounds_;
  std::vector<CellIndex> first_cells_;
  std::uint32_t tiles_per_row_ = 0;
  std::array<CellIndex, 64> offsets_{};
  std::vector<std::uint32_t> due_;
  std::vector<Front> fronts_;
};

}  // namespace gridpath
