#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "grid/area.hpp"
#include "grid/bit_matrix.hpp"
#include "grid/direction.hpp"
#include "grid/grid.hpp"
#include "grid/path.hpp"
#include "grid/rules.hpp"
#include "support/page_array.hpp"

namespace gridpath {

/// A map with the rules worked in: where the unit fits, and a byte of legal moves for each cell.
/// No legal move leaves the map, so searches need neither bounds checks nor padding.
class MoveGraph {
 public:
  MoveGraph(const Grid& grid, Rules rules);

  /// Takes over the cells of `changed` from the grid, and returns those at which `open()` has
  /// changed, until the next call. Throws an `Error` if the grid has another size, or has gained
  /// costs.
  std::span<const Point> update(const Grid& grid, Area changed);
  /// The places at which that can change a step or its cost, with both ends of each such step.
  [[nodiscard]] Area affected_by(Area changed) const {
    const int reach = margin_width(rules_);
    return changed.grown(reach + rules_.unit_size, reach + 1, extent());
  }
  /// Updates only ever lower `cheapest_cost()`, since finding the next cheapest takes the whole
  /// map.
  void refresh_cheapest_cost() { cheapest_cost_ = costs_.range().cheapest; }

  [[nodiscard]] Extent extent() const { return open_.extent(); }
  [[nodiscard]] const Rules& rules() const { return rules_; }

  /// The cells on which the unit can stand.
  [[nodiscard]] const BitMatrix& open() const { return open_; }
  [[nodiscard]] DirectionSet moves(CellIndex cell) const { return moves_[cell]; }
  [[nodiscard]] DirectionSet moves(Point point) const { return moves(extent().index_of(point)); }
  [[nodiscard]] CellIndex neighbour(CellIndex cell, Direction direction) const {
    return cell + offsets_[direction];
  }

  /// It has also if only the rules add them.
  [[nodiscard]] bool has_costs() const { return costs_.vary(); }
  /// What the unit pays at a place. Only for a map with costs.
  [[nodiscard]] double cell_cost(CellIndex cell) const { return costs_[cell]; }
  [[nodiscard]] const CellCosts& cell_costs() const { return costs_; }
  [[nodiscard]] double cheapest_cost() const { return cheapest_cost_; }

  /// What a step costs for each unit of its length.
  [[nodiscard]] double rate(CellIndex from, Direction direction) const {
    if (!has_costs()) {
      return 1;
    }
    const double entered = costs_[neighbour(from, direction)];
    return rules_.step_cost == StepCost::enter ? entered : shared_rate(from, direction, entered);
  }

  /// For searches, whose sums should tie where paths are equal.
  [[nodiscard]] double length_of(Direction direction) const {
    return is_diagonal(direction) ? diagonal_ : 1;
  }

  /// Whether every step costs what the step back does.
  [[nodiscard]] bool is_symmetric() const {
    return !has_costs() || rules_.step_cost != StepCost::enter;
  }

  /// Between neighbours.
  [[nodiscard]] double step_cost(Point from, Point to) const {
    const double length = from.x == to.x || from.y == to.y ? 1 : rules_.diagonal_cost;
    if (!has_costs()) {
      return length;
    }
    const double entered = costs_[extent().index_of(to)];
    return length * (rules_.step_cost == StepCost::enter
                         ? entered
                         : shared_rate(extent().index_of(from), direction_of(to - from), entered));
  }

  /// Of a path of straight and diagonal legs, with the cost of its turns. On terrain, `wall` if
  /// it enters one.
  [[nodiscard]] double cost_of(PathView turns) const;

  [[nodiscard]] std::size_t bytes() const;

 private:
  /// So short that sums of whole costs are exact. It is off by 4 parts in 10^13.
  static constexpr double short_root_two = 0x1.6a09e667f4p0;

  MoveGraph(const Grid& grid, Rules rules, const std::optional<Grid>& margined);
  MoveGraph(const Grid& grid, Rules rules, const std::vector<std::uint8_t>& fits);

  void update_moves(Area area);
  /// `paid` has the costs of `window`, which holds all that a unit covers at those places.
  void update_costs(Area places, Area window, std::span<double> paid);

  [[nodiscard]] double shared_rate(CellIndex from, Direction direction, double entered) const;

  Rules rules_;
  BitMatrix open_;
  PageArray<DirectionSet> moves_;
  std::array<CellIndex, 8> offsets_{};
  /// Empty on a plain map.
  CellCosts costs_;
  double cheapest_cost_;
  double diagonal_;
  /// Kept, so that small updates allocate nothing.
  struct Scratch {
    std::vector<double> costs;
    std::vector<std::uint8_t> fits;
    std::vector<int> wide_rows;
    std::vector<Point> flipped;
  } scratch_;
};

}  // namespace gridpath
