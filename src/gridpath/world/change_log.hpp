#pragma once

#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include "gridpath/grid/extent.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/world/tile_table.hpp"

namespace gridpath {

/// Tells any number of readers which cells have changed since they last looked. It keeps only a
/// cell's latest change, so a door that swings for ever takes one entry.
class ChangeLog {
 public:
  explicit ChangeLog(Extent extent) : latest_(extent) {}

  void add(Point cell) {
    cells_.erase(std::exchange(latest_.edit(cell), ++count_));
    cells_.emplace_hint(cells_.end(), count_, cell);
  }

  /// Of all changes so far.
  [[nodiscard]] std::size_t count() const { return count_; }

  /// Each cell that has changed since `count()` was `earlier`, once.
  [[nodiscard]] std::vector<Point> cells_since(std::size_t earlier) const {
    std::vector<Point> cells;
    for (auto entry = cells_.upper_bound(earlier); entry != cells_.end(); ++entry) {
      cells.push_back(entry->second);
    }
    return cells;
  }

 private:
  std::size_t count_ = 0;
  /// Changes are numbered from 1.
  TileTable<std::size_t> latest_;
  std::map<std::size_t, Point> cells_;
};

}  // namespace gridpath
