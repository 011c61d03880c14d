#include "fields/bit_parallel_bfs.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace gridpath {
namespace {

/// Transposes the words, so that byte i of word j becomes byte j of word i.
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

void BitParallelBfs::size_for(Extent extent) {
  tiles_per_row_ = ((extent.width + 7) / 8) + 2;
  tiles_.resize(std::size_t{tiles_per_row_} * (((extent.height + 7) / 8) + 2));
  records_.resize(tiles_.size());
  first_cells_.resize(tiles_.size());
  next_tiles_.resize(tiles_.size() + 1);
  frontiers_.resize(tiles_.size());
  for_each_point(Extent{(extent.width + 7) / 8, (extent.height + 7) / 8},
                 [&](Point tile) { first_cells_[tile_of(tile * 8)] = extent.index_of(tile * 8); });
  for (int bit = 0; bit < 64; ++bit) {
    offsets_[bit] = (bit / 8 * extent.width) + (bit % 8);
  }
}

void BitParallelBfs::load_tiles(const BitMatrix& open) {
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
        tiles_[tile].unvisited = records_[tile].open = rows[(x - left) / 8];
      }
    }
  }
}

/// Fills `costs` with `wall` for each run of 64 cells that has an open cell. This sequential pass
/// brings the costs into the cache far quicker than the search's scattered writes would.
void BitParallelBfs::prefill(const BitMatrix& open, double* costs) {
  const auto [width, height] = open.extent();
  for (int y = 0; y < height; ++y) {
    for (int left = 0; left < width; left += 64) {
      if (open.row(y)[left / 64] != 0) {
        std::fill_n(costs + open.extent().index_of({left, y}), std::min(64, width - left), wall);
      }
    }
  }
}

std::size_t BitParallelBfs::run(const BitMatrix& open, std::span<const Point> sources,
                                double* costs) {
  if (tiles_.empty()) {
    size_for(open.extent());
  }
  load_tiles(open);
  prefill(open, costs);
  std::size_t count = 0;
  for (const Point source : sources) {
    if (const std::uint32_t tile = tile_of(source); open.test(source)) {
      next_tiles_[count] = tile;
      count += tiles_[tile].next == 0 ? 1 : 0;
      tiles_[tile].next |= Bits{1} << ((8 * (source.y % 8)) + (source.x % 8));
    }
  }
  for (int steps = 0; count > 0; ++steps) {
    count = step(count, steps, costs);
  }
  return clear_unreached(costs);
}

/// Resets to `wall` the costs that only the previous search set. Returns the count now reached.
std::size_t BitParallelBfs::clear_unreached(double* costs) {
  std::size_t count = 0;
  for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
    const Bits reached = records_[tile].open & ~tiles_[tile].unvisited;
    if (const Bits stale = std::exchange(records_[tile].reached, reached) & ~reached; stale != 0) {
      write_cost(stale, wall, costs + first_cells_[tile]);
    }
    count += std::popcount(reached);
  }
  return count;
}

/// Writes `cost` for each set bit of `cells`, an 8 by 8 tile whose top left cost is at `first`. It
/// writes eight at a time, repeating the last as padding, so that few branches depend on the count.
inline void BitParallelBfs::write_cost(Bits cells, double cost, double* first) const {
  const Bits last = Bits{1} << (63 - std::countl_zero(cells));
  while (cells != 0) {
    for (int turn = 0; turn < 8; ++turn) {
      first[offsets_[std::countr_zero(cells | last)]] = cost;
      cells &= cells - 1;
    }
  }
}

std::size_t BitParallelBfs::step(std::size_t count, double cost, double* costs) {
  constexpr Bits left = 0x0101'0101'0101'0101;
  constexpr Bits right = left << 7;
  Tile* const tiles = tiles_.data();
  for (std::size_t place = 0; place < count; ++place) {
    Tile& tile = tiles[next_tiles_[place]];
    tile.unvisited &= ~tile.next;
    frontiers_[place] = {std::exchange(tile.next, 0), next_tiles_[place]};
  }
  std::uint32_t* out = next_tiles_.data();
  const auto reach = [&](std::uint32_t tile, Bits cells) {
    const Bits next = tiles[tile].next;
    const Bits gained = cells & tiles[tile].unvisited;
    tiles[tile].next = next | gained;
    *out = tile;
    out += static_cast<int>(next == 0) & static_cast<int>(gained != 0);
  };
  const std::uint32_t row = tiles_per_row_;
  for (const auto [cells, tile] : std::span(frontiers_).first(count)) {
    reach(tile, (cells << 8) | (cells >> 8) | ((cells & ~right) << 1) | ((cells & ~left) >> 1));
    reach(tile - row, cells << 56);
    reach(tile + row, cells >> 56);
    reach(tile + 1, (cells & right) >> 7);
    reach(tile - 1, (cells & left) << 7);
    write_cost(cells, cost, costs + first_cells_[tile]);
  }
  return out - next_tiles_.data();
}

}  // namespace gridpath
