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
#include "grid/lattice.hpp"
#include "grid/link_table.hpp"
#include "grid/path.hpp"
#include "grid/portals.hpp"
#include "grid/rules.hpp"
#include "grid/surface.hpp"
#include "support/page_array.hpp"

namespace gridpath {

/// This is a legal step, as seen from one of its two cells.
struct Step {
  /// This is the step's other cell. Under `Flow::to`, the step leads from there.
  Point to;
  double cost;
  /// This is the compass direction toward `to`. A link has none, and so makes no turn.
  std::optional<Direction> heading;
};

/// Holds a map with the rules applied: where the unit fits, a byte of legal moves for each cell,
/// and what each step costs. Searches learn about steps from this class alone, and not from
/// `Rules`. No legal move leaves the map, so searches need neither bounds checks nor padding.
///
/// A step that the byte cannot hold is an *extra step*: a link with a cost, a step across edges
/// that meet, or one between the corners of staggered cells. A regular graph has none.
class MoveGraph {
 public:
  /// Throws an `Error` if the rules' heights, links or wrapping do not fit the map.
  MoveGraph(const Grid& grid, Rules rules);

  /// Copies the cells of `changed` from the grid, and reads their links again. Returns the cells at
  /// which `open()` has changed, and those with extra steps, which are valid until the next call.
  /// Throws an `Error` if the grid has another size, or has gained costs.
  std::span<const Point> update(const Grid& grid, Area changed);
  /// Returns the cells whose cost, or whose being open, an update of `changed` can alter.
  [[nodiscard]] Area changed_by(Area changed) const {
    const int reach = margin_width(rules_);
    return changed.grown(reach + rules_.unit_size - 1, reach, extent());
  }
  /// Returns an area with both ends of every step that an update of `changed` can alter, apart from
  /// extra steps.
  [[nodiscard]] Area affected_by(Area changed) const {
    return changed_by(changed).grown(1, 1, extent());
  }
  /// Recomputes `cheapest_cost()` from all cells. `update` can only lower it, so it may be too low.
  void refresh_cheapest_cost() {
    cell_range_.cheapest = costs_.range().cheapest;
    list_portals();
  }

  [[nodiscard]] Extent extent() const { return open_.extent(); }
  [[nodiscard]] const Rules& rules() const { return rules_; }

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  /// True if the cells are squares, no edges meet, and there are no links. On any other graph a
  /// leg between two turning points would be ambiguous, so its paths list every cell.
  [[nodiscard]] bool is_regular() const { return cell_links_.size() == 0; }
  /// Returns the links, or null if the rules have none.
  [[nodiscard]] const LinkTable* links() const {
    return links_ ? &LinkTable::of(*links_) : nullptr;
  }
  [[nodiscard]] const Portals& portals() const { return portals_; }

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

  /// True if any cell has had an extra step since the graph was made.
  [[nodiscard]] bool has_extra_steps() const { return has_extra_steps_; }
  /// Returns false if no extra step leaves or enters the cell.
  [[nodiscard]] bool has_extra_steps(CellIndex cell) const {
    return has_extra_steps_ && cell_links_[cell].has_extra_steps;
  }
  /// Calls `visit` with each extra `Step` that leaves the cell, or under `Flow::to` enters it.
  template <class Visit>
  void for_each_extra_step(Point at, Flow flow, Visit visit) const {
    if (!has_extra_steps(extent().index_of(at)) || !open_.test(at)) {
      return;
    }
    for (const Direction heading : lattice_.extra_headings(at)) {
      if (const std::optional<Step> extra = extra_step(at, heading, flow)) {
        visit(*extra);
      }
    }
    for (const LinkTable::Entry& link : links_at(at, flow)) {
      if (link.cost < wall && open_.test(link.other)) {
        visit(Step{link.other, link.cost, std::nullopt});
      }
    }
  }
  /// Calls `visit` with every `Step` that leaves the cell, or under `Flow::to` enters it.
  template <class Visit>
  void for_each_step(Point at, Flow flow, Visit visit) const {
    const CellIndex cell = extent().index_of(at);
    for (const Direction direction : moves_for(flow)[cell]) {
      visit(Step{at + step(direction),
                 flow == Flow::from ? step_cost(cell, direction)
                                    : step_cost(neighbour(cell, direction), opposite(direction)),
                 lattice_.heading_of(at, direction)});
    }
    for_each_extra_step(at, flow, visit);
  }
  /// Calls `visit` with the other cell of each of those steps.
  template <class Visit>
  GRIDPATH_FLATTEN void for_each_neighbour(Point at, Flow flow, Visit visit) const {
    for (const Direction direction : moves_for(flow)[extent().index_of(at)]) {
      visit(at + step(direction));
    }
    if (has_extra_steps_) [[unlikely]] {
      for_each_extra_end(at, flow, visit);
    }
  }
  /// True if a legal step leads from one cell of the map to the other.
  [[nodiscard]] bool has_step(Point from, Point to) const {
    return (longer_side(to - from) == 1 && moves(from).has(direction_of(to - from))) ||
           (has_extra_steps_ && step_between(from, to));
  }
  /// True if some step may be legal although the step back is not.
  [[nodiscard]] bool has_one_way_steps() const { return arrivals_.size() > 0; }
  /// Calls `visit` with each cell that an extra step would join to this one, in either direction,
  /// if there were no walls, fences or steep slopes.
  template <class Visit>
  void for_each_extra_neighbour(Point at, Visit visit) const {
    if (!has_extra_steps(extent().index_of(at))) {
      return;
    }
    for (const Direction heading : lattice_.extra_headings(at)) {
      if (const std::optional<Point> other = lattice_.neighbour(at, heading)) {
        visit(*other);
      }
    }
    for (const Flow flow : {Flow::from, Flow::to}) {
      for (const LinkTable::Entry& link : links_at(at, flow)) {
        if (link.cost < wall) {
          visit(Point(link.other));
        }
      }
    }
  }
  /// Returns the step from one cell of the map to another with its exact cost, if it is legal.
  [[nodiscard]] std::optional<Step> step_between(Point from, Point to) const;
  /// Returns the step from an open cell in a heading, if it is legal and no link replaces it.
  [[nodiscard]] std::optional<Step> step_in(Point from, Direction heading) const {
    return lattice_.headings().has(heading) ? extra_step(from, heading, Flow::from) : std::nullopt;
  }
  /// Returns the step in this heading of a unit that is leaving a wall, if there is one. Cells on
  /// which the unit cannot stand count as ground of cost 1, but fences and slopes still hold.
  [[nodiscard]] std::optional<Step> step_from_wall(Point from, Direction heading) const;
  /// Extends a path's turning points to `point`, or its cells if the graph is not regular.
  void extend(Path& turns, Point point) const {
    if (is_regular()) {
      turns.add_leg_to(point);
    } else if (turns.size() == 0 || turns.view().back() != pack(point)) {
      turns.push_back(point);
    }
  }

  /// True if steps of one length can differ in cost, through terrain or through a rule.
  [[nodiscard]] bool has_costs() const { return costs_.vary(); }
  /// Returns what the unit pays for a cell. It may be called only if `has_costs()`.
  [[nodiscard]] double cell_cost(CellIndex cell) const { return costs_[cell]; }
  [[nodiscard]] const CellCosts& cell_costs() const { return costs_; }
  /// Returns a lower bound on what any step but a link costs for each unit of its length.
  [[nodiscard]] double cheapest_cost() const {
    return surface_ ? surface_->shortest_step().least_cost(cell_range_.cheapest)
                    : cell_range_.cheapest;
  }
  /// True if cells or links have differed so much in cost that a step may be lost in the rounding
  /// of a path's cost.
  [[nodiscard]] bool has_wide_costs() const {
    return std::max(cell_range_.dearest, dearest_link_) > 2e7 * cell_range_.cheapest;
  }
  /// Returns the heights and the true lengths, or null if the map is level and its cells regular.
  [[nodiscard]] const Surface* surface() const { return surface_.get(); }

  /// Returns which cells' costs the steps in `moves` pay.
  [[nodiscard]] StepCost pays() const { return pays_; }
  /// True if a diagonal step may pass a wall on one of its sides, or on both.
  [[nodiscard]] bool cuts_corners() const { return rules_.corners != Corners::forbid; }
  /// True if a diagonal step may pass between two walls, and so join otherwise separate cells.
  [[nodiscard]] bool passes_between_walls() const {
    return !lattice_.is_square() || (has_diagonals() && rules_.corners == Corners::allow);
  }
  /// True if a step in `moves` may change both the column and the row.
  [[nodiscard]] bool has_diagonals() const { return has_diagonals_; }
  [[nodiscard]] Moves connectivity() const { return rules_.moves; }
  [[nodiscard]] double turn_cost() const { return rules_.turn_cost; }
  /// True if every step costs what the step back does.
  [[nodiscard]] bool is_symmetric() const {
    return rules_.elevation == nullptr && !links_ && (!has_costs() || pays_ != StepCost::enter);
  }
  /// True if reversing a path changes its cost by an amount that depends only on its two ends,
  /// and that does not swamp the rest of the cost.
  [[nodiscard]] bool is_symmetric_between_ends() const {
    return is_symmetric() || (!surface_ && !links_ && !has_wide_costs() &&
                              (rules_.moves == Moves::four || is_hexagonal(rules_.topology)));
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
    return is_diagonal(direction) ? exact_diagonal_ : 1;
  }
  /// Returns what a legal step costs for each unit of its length.
  [[nodiscard]] double cost_per_length(CellIndex from, Direction direction) const {
    return surface_ ? step_cost(from, direction) / length_of(direction)
                    : terrain_cost(from, direction);
  }
  /// Returns the cost of a legal step as searches count it, with the rounded √2 of `length_of`.
  [[nodiscard]] double step_cost(CellIndex from, Direction direction) const {
    return surface_ ? sloped_step_cost(from, neighbour(from, direction), direction)
                    : terrain_cost(from, direction) * length_of(direction);
  }
  /// Returns the cost of a step in `moves` between two neighbours, with its exact length.
  [[nodiscard]] double exact_step_cost(Point from, Point to) const {
    const double length = from.x == to.x || from.y == to.y ? 1 : exact_diagonal_;
    if (!has_costs()) {
      return length;
    }
    if (pays_ == StepCost::enter && !surface_) {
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
    if (surface_ || (pays_ == StepCost::touched && has_diagonals())) {
      return use([=, this](CellIndex from, CellIndex to, Direction direction) {
        if (from == to) {
          return wall;
        }
        return surface_ ? sloped_step_cost(from, to, direction)
                        : mean_cost(from, direction, costs_[to]) * length(direction);
      });
    }
    const auto use_table = [&](auto cost_of_cell) {
      if (pays_ == StepCost::enter) {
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
  /// a map with costs it returns `wall` if the path enters a wall. Unless the graph is regular, the
  /// path lists every cell.
  [[nodiscard]] double cost_of(PathView turns) const;

  [[nodiscard]] std::size_t bytes() const;

 private:
  /// This root of 2 has so few digits that sums of whole costs are exact. Its error is 4 in 10^13.
  static constexpr double short_root_two = 0x1.6a09e667f4p0;

  /// Says what links have done to the steps from a cell. Its sets hold headings.
  struct CellLinks {
    DirectionSet replaced;
    DirectionSet forbidden;
    bool has_extra_steps;
  };

  MoveGraph(const Grid& grid, Rules rules, const std::optional<Grid>& margined);
  MoveGraph(const Grid& grid, Rules rules, const std::vector<std::uint8_t>& fits);

  void update_moves(Area area);
  /// Stores what the unit pays on each cell of `places`. `paid` holds the map's costs in `window`,
  /// which must include every cell that the unit covers there, and is overwritten.
  void update_costs(Area places, Area window, std::span<double> paid);

  /// Takes from the moves of these cells, which so far heed only walls, the steps that the lattice,
  /// the slopes or the links rule out.
  void restrict_moves(Area area);
  void require_gentle_slopes() const;

  [[nodiscard]] std::span<const LinkTable::Entry> links_at(Point cell, Flow flow) const {
    return links_ ? links()->at(cell, flow) : std::span<const LinkTable::Entry>();
  }
  template <class Visit>
  GRIDPATH_NOINLINE void for_each_extra_end(Point at, Flow flow, Visit& visit) const {
    for_each_extra_step(at, flow, [&](const Step& extra) { visit(extra.to); });
  }
  void read_all_links();
  void read_links(Area area);
  void note_link(const LinkTable::Entry& link);
  void offer_portal(const LinkTable::Entry& link);
  void list_portals();
  /// Takes from the moves in and around the area those that a link replaces or fences off.
  void apply_links(Area area);
  [[nodiscard]] bool is_fenced(Point from, Direction heading) const;
  /// True if a step of the lattice is not too steep, and has the ways round that the rule for
  /// corners needs. `is_free(cell)` says whether a way may lead over a cell.
  template <class IsFree>
  [[nodiscard]] bool may_pass(Point from, Point to, Direction heading, IsFree is_free) const;
  /// True if a step of the lattice is legal, and no link replaces it.
  [[nodiscard]] bool allows(Point from, Point to, Direction heading) const;
  [[nodiscard]] double lattice_step_cost(Point from, Point to, Direction heading) const;
  [[nodiscard]] std::optional<Step> extra_step(Point at, Direction heading, Flow flow) const;
  [[nodiscard]] double cost_of_cells(PathView cells) const;

  /// Returns what a legal step's cells cost for each unit of its length, before any slope counts.
  [[nodiscard]] double terrain_cost(CellIndex from, Direction direction) const {
    if (!has_costs()) {
      return 1;
    }
    const double entered = costs_[neighbour(from, direction)];
    return pays_ == StepCost::enter ? entered : mean_cost(from, direction, entered);
  }
  /// Returns `step_cost` on a `Surface`. It is too long to be inlined.
  [[nodiscard]] double sloped_step_cost(CellIndex from, CellIndex to, Direction direction) const;
  [[nodiscard]] double mean_cost(CellIndex from, Direction direction, double entered) const;

  Rules rules_;
  Lattice lattice_;
  BitMatrix open_;
  PageArray<DirectionSet> moves_;
  /// Holds the directions of the neighbours that may step to each cell. It is empty unless some
  /// steps may be legal in only one direction.
  PageArray<DirectionSet> arrivals_;
  /// `rules_.elevation` points into this.
  std::unique_ptr<const Surface> surface_;
  /// `rules_.links` points to this.
  std::unique_ptr<const Links> links_;
  /// This is empty if the graph is regular.
  PageArray<CellLinks> cell_links_;
  Portals portals_;
  bool has_extra_steps_ = false;
  bool has_diagonals_;
  StepCost pays_;
  std::array<CellIndex, 8> offsets_{};
  /// Holds what the unit pays on each cell. It is empty unless `has_costs()`.
  CellCosts costs_;
  /// No cell has had a cost outside this range.
  CellCosts::Range cell_range_;
  double dearest_link_ = 0;
  double exact_diagonal_;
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
