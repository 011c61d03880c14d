#pragma once

#include <cstdint>
#include <vector>

#include "grid/extent.hpp"
#include "grid/move_graph.hpp"
#include "grid/point.hpp"
#include "grid/regions.hpp"

namespace gridpath {

/// This numbers the cells that have a move, in reading order within each region. To save memory it
/// stores only a mark: a group's first cell in each 64-cell block of a row.
class CellGroups {
 public:
  /// Without `regions`, all cells are in group 0.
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
  /// Each entry is the index in `marks_` at which one group's marks end and the next group's begin.
  std::vector<std::uint32_t> marks_ends_;
  std::vector<Mark> marks_;
};

}  // namespace gridpath
