#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "grid/area.hpp"
#include "grid/bit_matrix.hpp"
#include "grid/direction.hpp"
#include "grid/grid.hpp"
#include "grid/path.hpp"
#include "grid/rules.hpp"
#include "grid/slopes.hpp"
#include "support/page_array.hpp"

namespace gridpath {

/// Holds a map with the rules applied: where the unit fits, a byte of legal moves for each cell,
/// and what each step costs. Searches learn about steps from this class alone, and not from
/// `Rules`. No legal move leaves the map, so searches need neither bounds checks nor padding.
class MoveGraph {
 public:
  /// Throws an `Error` if the rules have heights that do not fit the map, or that are too steep.
  MoveGraph(const Grid& grid, Rules rules);

  /// Copies the cells of `changed` from the grid. Returns the cells at which `open()` has changed,
  /// which are valid until the next call. Throws an `Error` if the grid has another size, or has
  /// gained costs.
  std::span<const Point> update(const Grid& grid, Area changed);
  /// Returns the cells whose cost, or whose being open, an update of `changed` can alter.
  [[nodiscard]] Area changed_by(Area changed) const {
    const int reach = margin_width(rules_);
    return changed.grown(reach + rules_.unit_size - 1, reach, extent());
  }
  /// Returns an area with both ends of every step that an update of `changed` can alter.
  [[nodiscard]] Area affected_by(Area changed) const {
    return changed_by(changed).grown(1, 1, extent());
  }
  /// Recomputes `cheapest_cost()` from all cells. `update` can only lower it, so it may be too low.
  void refresh_cheapest_cost() { cheapest_cell_ = costs_.range().cheapest; }

  [[nodiscard]] Extent extent() const { return open_.extent(); }
  [[nodiscard]] const Rules& rules() const { return rules_; }

  /// Returns the cells on which the unit can stand.
  [[nodiscard]] const BitMatrix& open() const { return open_; }
  [[nodiscard]] DirectionSet moves(CellIndex cell) const { return moves_[cell]; }
  [[nodiscard]] DirectionSet moves(Point point) const { return moves(extent().index_of(point)); }
  /// Returns the directions in which a search may leave each cell, row by row. Under `Flow::to` it
  /// runs against the steps, so those are the directions of the neighbours that may step to the
  /// cell.
  [[nodiscard]] std::span<const DirectionSet> moves_for(Flow flow) const {
    const PageArray<DirectionSet>& table =
        flow == Flow::to && arrivals_.size() > 0 ? arrivals_ : moves_;
    return {table.data(), table.size()};
  }
  [[nodiscard]] CellIndex neighbour(CellIndex cell, Direction direction) const {
    return cell + offsets_[direction];
  }

  /// True if steps of one length can differ in cost, through terrain or through a rule.
  [[nodiscard]] bool has_costs() const { return costs_.vary(); }
  /// Returns what the unit pays for a cell. It may be called only if `has_costs()`.
  [[nodiscard]] double cell_cost(CellIndex cell) const { return costs_[cell]; }
  [[nodiscard]] const CellCosts& cell_costs() const { return costs_; }
  /// Returns a lower bound on what any step costs for each unit of its length.
  [[nodiscard]] double cheapest_cost() const {
    return slopes_ ? slopes_->step_for(north).least_cost(cheapest_cell_) : cheapest_cell_;
  }
  /// Returns the heights and the rules for them, or null if the map is level.
  [[nodiscard]] const Slopes* slopes() const { return slopes_.get(); }

  /// True if a diagonal step may pass a wall on one of its sides, or on both.
  [[nodiscard]] bool cuts_corners() const { return rules_.corners != Corners::forbid; }
  /// True if a diagonal step may pass between two walls, and so join otherwise separate cells.
  [[nodiscard]] bool passes_between_walls() const {
    return has_diagonals() && rules_.corners == Corners::allow;
  }
  [[nodiscard]] bool has_diagonals() const { return rules_.moves == Moves::eight; }
  [[nodiscard]] Moves connectivity() const { return rules_.moves; }
  [[nodiscard]] double turn_cost() const { return rules_.turn_cost; }
  /// True if every step costs what the step back does.
  [[nodiscard]] bool is_symmetric() const {
    return !slopes_ && (!has_costs() || rules_.step_cost != StepCost::enter);
  }
  /// True if reversing a path changes its cost by an amount that depends only on its two ends.
  [[nodiscard]] bool is_symmetric_between_ends() const {
    return is_symmetric() || (!slopes_ && !has_diagonals());
  }
  /// Returns half of what a path from `start` to `goal` costs more than its reverse. It may be
  /// called only if `is_symmetric_between_ends()` holds and `is_symmetric()` does not.
  [[nodiscard]] double cost_asymmetry(Point start, Point goal) const {
    return (costs_[extent().index_of(goal)] - costs_[extent().index_of(start)]) / 2;
  }

  /// Returns a step's length, with √2 rounded to fewer bits so that equal paths tie exactly.
  [[nodiscard]] double length_of(Direction direction) const {
    return is_diagonal(direction) ? diagonal_ : 1;
  }
  /// Returns a step's length exactly as the rules give it.
  [[nodiscard]] double exact_length_of(Direction direction) const {
    return is_diagonal(direction) ? rules_.diagonal_cost : 1;
  }
  /// Returns what a legal step costs for each unit of its length.
  [[nodiscard]] double cost_per_length(CellIndex from, Direction direction) const {
    return slopes_ ? step_cost(from, direction) / length_of(direction)
                   : terrain_cost(from, direction);
  }
  /// Returns the cost of a legal step as searches count it, with the rounded √2 of `length_of`.
  [[nodiscard]] double step_cost(CellIndex from, Direction direction) const {
    return slopes_ ? sloped_step_cost(from, neighbour(from, direction), direction)
                   : terrain_cost(from, direction) * length_of(direction);
  }
  /// Returns the cost of the step between two neighbours, with its exact length.
  [[nodiscard]] double exact_step_cost(Point from, Point to) const {
    const double length = from.x == to.x || from.y == to.y ? 1 : rules_.diagonal_cost;
    if (!has_costs()) {
      return length;
    }
    if (rules_.step_cost == StepCost::enter && !slopes_) {
      return length * costs_[extent().index_of(to)];
    }
    return length * cost_per_length(extent().index_of(from), direction_of(to - from));
  }

  /// Returns `use(f)`, where `f(from, to, direction)` gives the `step_cost` from cell `from` to its
  /// neighbour `to`, and is safe to call with `to` equal to `from`. Each common kind of graph has
  /// its own type of `f`, so a hot loop in `use` is compiled for each and tests no rules.
  template <class Use>
  auto with_step_costs(Use use) const {
    const auto length = [diagonal = diagonal_](Direction direction) {
      return is_diagonal(direction) ? diagonal : 1;
    };
    if (!has_costs()) {
      return use([=](CellIndex, CellIndex, Direction direction) { return length(direction); });
    }
    if (slopes_ || (rules_.step_cost == StepCost::touched && has_diagonals())) {
      return use([=, this](CellIndex from, CellIndex to, Direction direction) {
        return slopes_ ? sloped_step_cost(from, to, direction)
                       : mean_cost(from, direction, costs_[to]) * length(direction);
      });
    }
    const auto use_table = [&](auto cost_of_cell) {
      if (rules_.step_cost == StepCost::enter) {
        return use([=](CellIndex, CellIndex to, Direction direction) {
          return cost_of_cell(to) * length(direction);
        });
      }
      return use([=](CellIndex from, CellIndex to, Direction direction) {
        return (cost_of_cell(from) + cost_of_cell(to)) / 2 * length(direction);
      });
    };
    if (const double* const doubles = costs_.doubles().data(); !costs_.doubles().empty()) {
      return use_table([=](CellIndex cell) { return doubles[cell]; });
    }
    const std::uint8_t* const classes = costs_.classes().data();
    const double* const table = costs_.cost_of_class().data();
    return use_table([=](CellIndex cell) { return table[classes[cell]]; });
  }

  /// Returns the cost of a path of straight and diagonal legs, including the cost of its turns. On
  /// a map with costs it returns `wall` if the path enters a wall.
  [[nodiscard]] double cost_of(PathView turns) const;

  [[nodiscard]] std::size_t bytes() const;

 private:
  /// This root of 2 has so few digits that sums of whole costs are exact. Its error is 4 in 10^13.
  static constexpr double short_root_two = 0x1.6a09e667f4p0;

  MoveGraph(const Grid& grid, Rules rules, const std::optional<Grid>& margined);
  MoveGraph(const Grid& grid, Rules rules, const std::vector<std::uint8_t>& fits);

  void update_moves(Area area);
  /// Stores what the unit pays on each cell of `places`. `paid` holds the map's costs in `window`,
  /// which must include every cell that the unit covers there, and is overwritten.
  void update_costs(Area places, Area window, std::span<double> paid);

  /// Takes from the moves of these cells the steps that are too steep.
  void apply_slope_limit(Area area);

  /// Returns what a legal step's cells cost for each unit of its length, before any slope counts.
  [[nodiscard]] double terrain_cost(CellIndex from, Direction direction) const {
    if (!has_costs()) {
      return 1;
    }
    const double entered = costs_[neighbour(from, direction)];
    return rules_.step_cost == StepCost::enter ? entered : mean_cost(from, direction, entered);
  }
  /// Returns `step_cost` on slopes, or `wall` if `to` is `from`. It is too long to be inlined.
  [[nodiscard]] double sloped_step_cost(CellIndex from, CellIndex to, Direction direction) const;
  [[nodiscard]] double mean_cost(CellIndex from, Direction direction, double entered) const;

  Rules rules_;
  BitMatrix open_;
  PageArray<DirectionSet> moves_;
  /// Holds the directions of the neighbours that may step to each cell. It is empty unless some
  /// steps may be legal in only one direction.
  PageArray<DirectionSet> arrivals_;
  /// `rules_.elevation` points into this.
  std::unique_ptr<const Slopes> slopes_;
  std::array<CellIndex, 8> offsets_{};
  /// Holds what the unit pays on each cell. It is empty unless `has_costs()`.
  CellCosts costs_;
  double cheapest_cell_;
  double diagonal_;
  /// These buffers are kept between updates, so that small updates allocate nothing.
  struct Scratch {
    std::vector<double> costs;
    std::vector<std::uint8_t> fits;
    std::vector<int> wide_rows;
    std::vector<Point> flipped;
  } scratch_;
};

}  // namespace gridpath
