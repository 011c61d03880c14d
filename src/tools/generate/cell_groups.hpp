#pragma once

#include <cstdint>
#include <vector>

#include "grid/extent.hpp"
#include "grid/move_graph.hpp"
#include "grid/point.hpp"
#include "grid/regions.hpp"

namespace gridpath {

/// This finds the nth cell, in reading order, of a group: a connected region's cells that have a
/// legal move. To save memory it stores only a group's first cell in each 64-cell block of a row.
class CellGroups {
 public:
  /// Makes a group of each connected region, or if `regions` is null, one group 0 of them all.
  CellGroups(const MoveGraph& graph, const Regions* regions);

  [[nodiscard]] std::uint32_t size(std::uint32_t group) const { return sizes_[group]; }
  [[nodiscard]] Point cell(std::uint32_t group, std::uint32_t number) const;

 private:
  struct Mark {
    PackedPoint cell;
    std::uint32_t number;
  };

  [[nodiscard]] std::uint32_t group_of(Point cell) const {
    return regions_ == nullptr ? 0 : regions_->of(cell);
  }

  template <class Visit>
  void for_each_mark(Visit visit);

  const MoveGraph* graph_;
  const Regions* regions_;
  std::vector<std::uint32_t> sizes_;
  /// For each group of cells, this holds the index just past that group's last entry in `marks_`.
  std::vector<std::uint32_t> marks_ends_;
  std::vector<Mark> marks_;
};

}  // namespace gridpath
