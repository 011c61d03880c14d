#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "algorithms/anyangle/corners.hpp"
#include "algorithms/hub/common/storage.hpp"
#include "support/job.hpp"

namespace gridpath::anyangle {

/// This stores which corners each cell sees, so that a query need not scan the map. Neighbours see
/// nearly the same ones, so a tile of 8 × 8 cells has one list, with a bit for each cell.
struct VisibleCorners {
  static constexpr int tile_side = 8;

  /// Returns the table for paths that end at this point of their cells. It is empty if it would
  /// take more than `memory` bytes, or long to build.
  [[nodiscard]] static VisibleCorners build(const CornerTable& table, Anchor anchor,
                                            std::size_t memory, const Job& job);
  [[nodiscard]] static VisibleCorners load(IndexReader& reader) {
    return {reader.read<std::uint32_t>(), reader.read<CornerId>(), reader.read<std::uint64_t>()};
  }
  void store(IndexWriter& writer) const { hub::write_arrays(writer, firsts, corners, viewers); }

  [[nodiscard]] bool empty() const { return firsts.size() == 0; }
  [[nodiscard]] std::size_t bytes() const {
    return firsts.bytes() + corners.bytes() + viewers.bytes();
  }

  [[nodiscard]] static Extent tiles_of(Extent map) {
    return {(map.width + tile_side - 1) / tile_side, (map.height + tile_side - 1) / tile_side};
  }
  [[nodiscard]] static int bit_of(Point cell) {
    return (cell.y % tile_side * tile_side) + (cell.x % tile_side);
  }

  /// Returns the corners that a cell of the map sees. They are written to `scratch`.
  [[nodiscard]] std::span<const CornerId> seen_from(Point cell, Extent map,
                                                    std::vector<CornerId>& scratch) const {
    const CellIndex tile = tiles_of(map).index_of({cell.x / tile_side, cell.y / tile_side});
    const std::uint32_t end = firsts[tile + 1];
    scratch.resize(std::max<std::size_t>(scratch.size(), end - firsts[tile]));
    const int bit = bit_of(cell);
    std::size_t count = 0;
    for (std::uint32_t place = firsts[tile]; place < end; ++place) {
      scratch[count] = corners[place];
      count += (viewers[place] >> bit) & 1;
    }
    return std::span(scratch).first(count);
  }

  /// This holds where each tile's list begins in the two other arrays, and where the last one ends.
  PageArray<std::uint32_t> firsts;
  PageArray<CornerId> corners;
  /// For each of `corners`, this has a bit set for each cell of the tile that sees it.
  PageArray<std::uint64_t> viewers;
};

}  // namespace gridpath::anyangle
