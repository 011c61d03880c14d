#pragma once

#include <cstdint>
#include <span>

#include "algorithms/overlay/tile_matrix.hpp"
#include "grid/move_graph.hpp"
#include "search/index_file.hpp"
#include "support/job.hpp"
#include "support/page_array.hpp"

namespace gridpath {

/// Holds a `TileMatrix` for each tile of a graph. Each depends only on its own tile's steps.
class Overlay {
 public:
  /// The graph must outlive the overlay.
  Overlay(const MoveGraph& graph, const Job& job);
  Overlay(const MoveGraph& graph, IndexReader& reader);
  void store(IndexWriter& writer) const;

  /// Writes the matrices again of all tiles that hold a cell of the areas.
  void rebuild(std::span<const Area> areas, const Workers& workers);

  [[nodiscard]] const MoveGraph& graph() const { return *graph_; }
  [[nodiscard]] const TileMatrix& matrix_of(Point tile) const {
    return matrices_[scale_of(tile).is_even != 0 ? 0 : number_of(tile) + 1];
  }
  /// Returns the cost that 1 stands for in the tile's matrix.
  [[nodiscard]] double unit_of(Point tile) const {
    return std::bit_cast<double>(scale_of(tile).unit_bits);
  }
  [[nodiscard]] std::size_t bytes() const { return matrices_.bytes() + scales_.bytes(); }

 private:
  struct Scale {
    std::uint64_t unit_bits;
    /// This is 1 if the tile has no wall and only one cost. All such tiles share a matrix.
    std::uint64_t is_even;
  };

  [[nodiscard]] std::size_t number_of(Point tile) const { return tiling_.tiles().index_of(tile); }
  [[nodiscard]] const Scale& scale_of(Point tile) const { return scales_[number_of(tile)]; }
  void build(Point tile);

  const MoveGraph* graph_;
  Tiling tiling_;
  /// These are the steps of a tile with no wall and only one cost.
  TileSteps even_steps_;
  PageArray<Scale> scales_;
  /// The matrix of `even_steps_` comes first, and then that of each tile.
  PageArray<TileMatrix> matrices_;
  std::vector<CellIndex> outdated_;
};

}  // namespace gridpath
