#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "grid/area.hpp"
#include "grid/bit_matrix.hpp"
#include "grid/cell_costs.hpp"
#include "grid/move_graph.hpp"

namespace gridpath {

/// True if a step pays for the cells that it passes as well as for its ends.
[[nodiscard]] inline bool pays_for_sides(const MoveGraph& graph) {
  return graph.has_diagonals() && graph.rules().step_cost == StepCost::touched;
}

/// Finds the usual cost of a map, which most of its open cells have, and the odd cells, which have
/// another. A cell is uniform if it is open, and neither it nor any of its eight neighbours is odd.
/// A step to or from a uniform cell costs its length times the usual cost, under every rule.
class OddCells {
 public:
  /// The cheap cells, which cost less than the usual cost, are listed if there are no more than
  /// this.
  static constexpr std::size_t most_listed = 256;

  /// Both arguments must outlive this object.
  OddCells(const BitMatrix& open, const CellCosts& costs);

  /// Reads the cells of `changed` again. Returns the area in which `uniform()` may have changed.
  Area update(Area changed);

  /// True if so many cells are uniform that jumps across them pay. Only then is the usual cost sure
  /// to be the commonest.
  [[nodiscard]] bool are_few() const;
  [[nodiscard]] double usual_cost() const { return usual_cost_; }
  [[nodiscard]] const BitMatrix& uniform() const { return uniform_.bits; }
  /// Calls `visit` with each open cell that is not uniform, or has a wall among its neighbours.
  void for_each_near_obstacle(const std::function<void(Point)>& visit) const;
  [[nodiscard]] std::size_t count() const { return odd_.count; }
  [[nodiscard]] std::size_t cheap_count() const { return cheap_.count; }
  /// Returns the cheap cells in reading order, or none if there are more than `most_listed`.
  [[nodiscard]] std::span<const Point> cheap_cells() const { return cheap_list_; }

  [[nodiscard]] std::size_t bytes() const { return 4 * odd_.bits.bytes(); }

 private:
  /// Holds a set of cells and its size.
  struct CellSet {
    explicit CellSet(Extent extent) : bits(extent) {}
    void set_word(int y, int index, BitMatrix::Word word);

    BitMatrix bits;
    std::size_t count = 0;
  };

  void read_whole_map();
  Area read(Area area);
  void read_word(int y, int index);
  void list_cheap_cells(Area area);

  const BitMatrix* map_open_;
  const CellCosts* costs_;
  double usual_cost_ = 1;
  CellSet open_;
  CellSet odd_;
  CellSet cheap_;
  CellSet uniform_;
  std::vector<Point> cheap_list_;
  /// No other cost can become the usual one before this many more cells have changed.
  std::size_t changes_to_recount_ = 0;
};

}  // namespace gridpath
