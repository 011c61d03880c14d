#include "gridpath/fields/tile_wave.hpp"

#include <bit>
#include <utility>

namespace gridpath {

void TileWave::lay_tiles(const BitMatrix& open) {
  const auto [width, height] = open.extent();
  const int columns = (width + 7) / 8;
  tiles_per_row_ = columns + 2;
  tiles_.assign(std::size_t{tiles_per_row_} * (((height + 7) / 8) + 2), {});
  first_cells_.resize(tiles_.size());
  due_.resize(tiles_.size() + 1);
  fronts_.resize(tiles_.size());
  for (int y = 0; y < height; ++y) {
    const std::span<const Bits> row = open.row(y);
    const std::size_t first = (std::size_t{tiles_per_row_} * ((y / 8) + 1)) + 1;
    for (int column = 0; column < columns; ++column) {
      tiles_[first + column].dry |= ((row[column / 8] >> (8 * (column % 8))) & 0xff)
                                    << (8 * (y % 8));
    }
    for (int column = 0; y % 8 == 0 && column < columns; ++column) {
      first_cells_[first + column] = open.extent().index_of({8 * column, y});
    }
  }
  for (int bit = 0; bit < 64; ++bit) {
    offsets_[bit] = (bit / 8 * width) + (bit % 8);
  }
}

std::size_t TileWave::spread(const BitMatrix& open, std::span<const FloodEntry> sources,
                             double* costs) {
  lay_tiles(open);
  std::size_t count = 0;
  for (const FloodEntry& source : sources) {
    const auto [x, y] = open.extent().point_at(source.cell);
    const std::uint32_t tile = (tiles_per_row_ * ((y / 8) + 1)) + (x / 8) + 1;
    due_[count] = tile;
    count += tiles_[tile].due == 0 ? 1 : 0;
    tiles_[tile].due |= Bits{1} << ((8 * (y % 8)) + (x % 8));
  }
  const std::size_t dry = count_dry();
  for (int steps = 0; count > 0; ++steps) {
    count = step(count, steps, costs);
  }
  return dry - count_dry();
}

std::size_t TileWave::count_dry() const {
  std::size_t count = 0;
  for (const Tile& tile : tiles_) {
    count += tile.dry == 0 ? 0 : std::popcount(tile.dry);
  }
  return count;
}

/// Eight at a time, with the last cell again for those that are missing, so that no branch depends
/// on their number.
inline void TileWave::write_cost(Bits cells, double cost, double* first) const {
  const Bits last = Bits{1} << (63 - std::countl_zero(cells));
  while (cells != 0) {
    for (int turn = 0; turn < 8; ++turn) {
      first[offsets_[std::countr_zero(cells | last)]] = cost;
      cells &= cells - 1;
    }
  }
}

std::size_t TileWave::step(std::size_t count, double cost, double* costs) {
  constexpr Bits left = 0x0101'0101'0101'0101;
  constexpr Bits right = left << 7;
  Tile* const tiles = tiles_.data();
  for (std::size_t place = 0; place < count; ++place) {
    Tile& tile = tiles[due_[place]];
    tile.dry &= ~tile.due;
    fronts_[place] = {std::exchange(tile.due, 0), due_[place]};
  }
  std::uint32_t* out = due_.data();
  const auto reach = [&](std::uint32_t tile, Bits cells) {
    const Bits due = tiles[tile].due;
    const Bits gained = cells & tiles[tile].dry;
    tiles[tile].due = due | gained;
    *out = tile;
    out += static_cast<int>(due == 0) & static_cast<int>(gained != 0);
  };
  const std::uint32_t row = tiles_per_row_;
  for (const auto [cells, tile] : std::span(fronts_).first(count)) {
    reach(tile, (cells << 8) | (cells >> 8) | ((cells & ~right) << 1) | ((cells & ~left) >> 1));
    reach(tile - row, cells << 56);
    reach(tile + row, cells >> 56);
    reach(tile + 1, (cells & right) >> 7);
    reach(tile - 1, (cells & left) << 7);
    write_cost(cells, cost, costs + first_cells_[tile]);
  }
  return out - due_.data();
}

}  // namespace gridpath
