#pragma once

#include <cstdint>
#include <vector>

#include "grid/move_graph.hpp"

namespace gridpath {

/// Numbers the strongly connected components of a graph: the largest sets of open cells in which a
/// path leads from each cell to each other. Unlike `Regions`, they heed every rule.
class StrongComponents {
 public:
  explicit StrongComponents(const MoveGraph& graph);

  /// Returns the component of an open cell. Components are numbered from 0.
  [[nodiscard]] std::uint32_t of(Point cell) const { return numbers_[extent_.index_of(cell)] - 1; }
  [[nodiscard]] const std::vector<std::size_t>& sizes() const { return sizes_; }

 private:
  Extent extent_;
  /// For each cell, this is 1 more than its component, or 0 if it is not open.
  std::vector<std::uint32_t> numbers_;
  std::vector<std::size_t> sizes_;
};

}  // namespace gridpath
