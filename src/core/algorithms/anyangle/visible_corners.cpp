#include "algorithms/anyangle/visible_corners.hpp"

#include <algorithm>
#include <utility>

#include "grid/area.hpp"
#include "support/sort.hpp"

namespace gridpath::anyangle {
namespace {

/// The table is left out if its scans would read more rows than this, which takes some seconds.
constexpr double most_rows_to_scan = 1e9;
constexpr std::size_t bytes_per_listed_corner = sizeof(CornerId) + sizeof(std::uint64_t);

using TileList = std::vector<std::pair<CornerId, std::uint64_t>>;

/// Estimates the rows that scans from all free cells read, from cells spread over the map.
double estimate_rows(const CornerTable& table, Anchor anchor) {
  constexpr std::uint64_t samples = 256;
  const Extent map = table.map().open().extent();
  VisibilityScanner scanner(table.map());
  double rows = 0;
  for (std::uint64_t sample = 0; sample < samples; ++sample) {
    const Point cell =
        map.point_at(static_cast<CellIndex>(sample * 0x9e37'79b1U % map.cell_count()));
    if (table.map().is_free(cell)) {
      scanner.scan_around(half_cell_point(cell, anchor));
      rows += static_cast<double>(scanner.rows_read());
    }
  }
  return rows / samples * static_cast<double>(map.cell_count());
}

/// This makes the list of one tile at a time. Each thread has its own.
class TileScanner {
 public:
  TileScanner(const CornerTable& table, Anchor anchor)
      : table_(&table), anchor_(anchor), scanner_(table.map()), viewers_(table.size()) {}

  TileList list_of(Point tile) {
    TileList list;
    const Area cells = square_at(tile * VisibleCorners::tile_side, VisibleCorners::tile_side);
    for_each_point(cells.grown(0, 0, table_->map().open().extent()), [&](Point cell) {
      if (!table_->map().is_free(cell)) {
        return;
      }
      for (const Point point : scanner_.scan_around(half_cell_point(cell, anchor_))) {
        const CornerId corner = table_->id_at(point);
        if (viewers_[corner] == 0) {
          list.emplace_back(corner, 0);
        }
        viewers_[corner] |= std::uint64_t{1} << VisibleCorners::bit_of(cell);
      }
    });
    sort_range(list);
    for (auto& [corner, viewers] : list) {
      viewers = std::exchange(viewers_[corner], 0);
    }
    return list;
  }

 private:
  const CornerTable* table_;
  Anchor anchor_;
  VisibilityScanner scanner_;
  std::vector<std::uint64_t> viewers_;
};

}  // namespace

VisibleCorners VisibleCorners::build(const CornerTable& table, Anchor anchor, std::size_t memory,
                                     const Job& job) {
  if (estimate_rows(table, anchor) > most_rows_to_scan) {
    return {};
  }
  const Extent tiles = tiles_of(table.map().open().extent());
  std::vector<TileScanner> scanners(job.worker_count(), TileScanner(table, anchor));
  std::vector<TileList> row(tiles.width);
  std::vector<std::uint32_t> starts{0};
  std::vector<CornerId> listed;
  std::vector<std::uint64_t> bits;
  for (int y = 0; y < tiles.height; ++y) {
    job.report(1.0 * y / tiles.height);
    job.parallel_for(row.size(), [&](std::size_t x, std::size_t worker) {
      row[x] = scanners[worker].list_of({static_cast<int>(x), y});
    });
    for (const TileList& list : row) {
      for (const auto& [corner, cells] : list) {
        listed.push_back(corner);
        bits.push_back(cells);
      }
      starts.push_back(static_cast<std::uint32_t>(listed.size()));
    }
    if ((listed.size() * bytes_per_listed_corner) + (starts.size() * sizeof(starts[0])) > memory) {
      return {};
    }
  }
  return {PageArray<std::uint32_t>(starts), PageArray<CornerId>(listed),
          PageArray<std::uint64_t>(bits)};
}

}  // namespace gridpath::anyangle
