#include "fields/tile_wave.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace gridpath {
namespace {

/// Byte i of word j becomes byte j of word i.
void transpose_bytes(std::array<std::uint64_t, 8>& words) {
  std::uint64_t mask = ~std::uint64_t{0};
  for (std::size_t span = 4; span > 0; span /= 2) {
    mask ^= mask << (8 * span);
    for (std::size_t word = 0; word < words.size(); ++word) {
      if ((word & span) == 0) {
        const std::uint64_t swapped = ((words[word] >> (8 * span)) ^ words[word + span]) & mask;
        words[word] ^= swapped << (8 * span);
        words[word + span] ^= swapped;
      }
    }
  }
}

}  // namespace

void TileWave::size_for(Extent extent) {
  tiles_per_row_ = ((extent.width + 7) / 8) + 2;
  tiles_.resize(std::size_t{tiles_per_row_} * (((extent.height + 7) / 8) + 2));
  grounds_.resize(tiles_.size());
  first_cells_.resize(tiles_.size());
  due_.resize(tiles_.size() + 1);
  fronts_.resize(tiles_.size());
  for_each_point(Extent{(extent.width + 7) / 8, (extent.height + 7) / 8},
                 [&](Point tile) { first_cells_[tile_of(tile * 8)] = extent.index_of(tile * 8); });
  for (int bit = 0; bit < 64; ++bit) {
    offsets_[bit] = (bit / 8 * extent.width) + (bit % 8);
  }
}

void TileWave::lay_tiles(const BitMatrix& open) {
  const auto [width, height] = open.extent();
  for (int top = 0; top < height; top += 8) {
    for (int left = 0; left < width; left += 64) {
      std::array<Bits, 8> rows{};
      for (int y = top; y < std::min(top + 8, height); ++y) {
        rows[y - top] = open.row(y)[left / 64];
      }
      transpose_bytes(rows);
      for (int x = left; x < std::min(left + 64, width); x += 8) {
        const std::uint32_t tile = tile_of({x, top});
        tiles_[tile].dry = grounds_[tile].open = rows[(x - left) / 8];
      }
    }
  }
}

/// In order, which is far quicker than the wave's own scattered writes at bringing them into the
/// cache.
void TileWave::warm_up(const BitMatrix& open, double* costs) {
  const auto [width, height] = open.extent();
  for (int y = 0; y < height; ++y) {
    for (int left = 0; left < width; left += 64) {
      if (open.row(y)[left / 64] != 0) {
        std::fill_n(costs + open.extent().index_of({left, y}), std::min(64, width - left), wall);
      }
    }
  }
}

std::size_t TileWave::spread(const BitMatrix& open, std::span<const Point> sources, double* costs) {
  if (tiles_.empty()) {
    size_for(open.extent());
  }
  lay_tiles(open);
  warm_up(open, costs);
  std::size_t count = 0;
  for (const Point source : sources) {
    if (const std::uint32_t tile = tile_of(source); open.test(source)) {
      due_[count] = tile;
      count += tiles_[tile].due == 0 ? 1 : 0;
      tiles_[tile].due |= Bits{1} << ((8 * (source.y % 8)) + (source.x % 8));
    }
  }
  for (int steps = 0; count > 0; ++steps) {
    count = step(count, steps, costs);
  }
  return ebb(costs);
}

/// Clears what only the last wave reached, and counts what this one has.
std::size_t TileWave::ebb(double* costs) {
  std::size_t count = 0;
  for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
    const Bits reached = grounds_[tile].open & ~tiles_[tile].dry;
    if (const Bits stale = std::exchange(grounds_[tile].reached, reached) & ~reached; stale != 0) {
      write_cost(stale, wall, costs + first_cells_[tile]);
    }
    count += std::popcount(reached);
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
