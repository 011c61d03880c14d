#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <span>
#include <vector>

#include "grid/area.hpp"
#include "grid/direction.hpp"
#include "grid/grid.hpp"
#include "grid/move_graph.hpp"
#include "gridpath/crowd.hpp"
#include "multiagent/crowd/state/archive.hpp"
#include "multiagent/crowd/state/change_log.hpp"
#include "support/page_array.hpp"

namespace gridpath::multiagent {

[[nodiscard]] inline Rules with_size(Rules rules, int size) {
  rules.unit_size = size;
  return rules;
}

/// Units of one kind and size have the same steps at the same costs.
struct Body {
  UnitKind kind = 0;
  int size = 1;

  friend auto operator<=>(Body, Body) = default;
};

/// This holds a map and a `MoveGraph` of it for each size of unit. The graphs keep their addresses.
class SizedGraphs {
 public:
  SizedGraphs(Grid grid, Rules rules) : grid_(std::move(grid)), rules_(rules) { add_size(1); }

  void add_size(int size) { graphs_.try_emplace(size, grid_, with_size(rules_, size)); }
  void set_cost(Point cell, double cost);
  /// Works as `Grid::expect_cost` does, and passes that on to the graphs.
  void expect_cost(double cost) {
    grid_.expect_cost(cost);
    set_cost({}, grid_.cost({}));
  }

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const MoveGraph& graph(int size) const { return graphs_.at(size); }

 private:
  Grid grid_;
  Rules rules_;
  std::map<int, MoveGraph> graphs_;
};

/// This is a crowd's map at one tick, for each kind of unit. Besides walls it has barred cells:
/// those of idle units, and those about to close. No unit may enter a barred cell, but a diagonal
/// step may pass its corner.
class MapState {
 public:
  MapState(Extent extent, Rules rules)
      : extent_(extent),
        rules_(rules),
        bars_(PageArray<std::uint8_t>::sparse(extent.cell_count())),
        changes_(extent) {}

  void add_kind(const Grid& grid) { kinds_.emplace_back(grid, rules_); }
  void add_body(Body body) { kinds_[body.kind].add_size(body.size); }
  void expect_cost(UnitKind kind, double cost) { kinds_[kind].expect_cost(cost); }
  void set_cost(UnitKind kind, Point cell, double cost);
  /// Updates the graphs after the links of this cell have changed.
  void note_links(Point cell);
  void set_barred(Point cell, bool is_barred);
  /// Bars a cell that will become a wall once its unit has left, or ends that state.
  void set_closing(Point cell, bool is_closing);

  [[nodiscard]] Extent extent() const { return extent_; }
  [[nodiscard]] const Grid& grid(UnitKind kind) const { return kinds_[kind].grid(); }
  [[nodiscard]] const MoveGraph& graph(Body body) const {
    return kinds_[body.kind].graph(body.size);
  }
  [[nodiscard]] const ChangeLog& changes() const { return changes_; }
  /// Counts the changes that may have joined cells which no path joined before.
  [[nodiscard]] std::size_t openings() const { return openings_; }
  [[nodiscard]] std::span<const Point> closing() const { return closing_; }
  [[nodiscard]] bool has_bars() const { return bar_count_ > 0; }
  [[nodiscard]] bool is_barred(Point cell) const { return bars_[extent_.index_of(cell)] > 0; }

  /// Passes how the state differs from a new one that has the grids of `base`.
  void archive(Archive& archive, const MapState& base);

 private:
  Extent extent_;
  Rules rules_;
  std::deque<SizedGraphs> kinds_;
  PageArray<std::uint8_t> bars_;
  std::int64_t bar_count_ = 0;
  std::vector<Point> closing_;
  ChangeLog changes_;
  std::size_t openings_ = 0;
};

/// This says which steps a unit of one kind and size can take. Walls and idle units block; others
/// do not.
class UnitMoves {
 public:
  UnitMoves() = default;
  UnitMoves(const MapState& map, Body body)
      : map_(&map), graph_(&map.graph(body)), size_(body.size) {}

  [[nodiscard]] const MoveGraph& graph() const { return *graph_; }
  [[nodiscard]] int size() const { return size_; }

  /// True for a wait, and for a legal step.
  [[nodiscard]] bool allows(Point from, Point to) const {
    return from == to || (graph_->has_step(from, to) && !meets_bar(from, to));
  }
  /// Calls `visit` with each cell to which the unit can step, or under `Flow::to` from which it
  /// can.
  template <class Visit>
  void for_each_neighbour(Point at, Flow flow, Visit visit) const {
    graph_->for_each_neighbour(at, flow, [&](Point other) {
      if (!(flow == Flow::from ? meets_bar(at, other) : meets_bar(other, at))) {
        visit(other);
      }
    });
  }
  /// True if the graph has the step back from a legal step.
  [[nodiscard]] bool is_reversible(Point from, Point to) const {
    return !graph_->has_one_way_steps() || graph_->has_step(to, from);
  }
  /// True if a straight step leads from beside a wall into a gap between two walls. Such a gap may
  /// be a door that has not yet opened or closed.
  [[nodiscard]] bool enters_gap(Point from, Direction direction) const {
    const DirectionSet sides = DirectionSet::of(turned(direction, 1), turned(direction, 3));
    return !is_diagonal(direction) && graph_->moves(from).has(direction) &&
           !(graph_->moves(from) & sides).empty() &&
           (graph_->moves(from + step(direction)) & sides).empty();
  }

  /// True if a step of the graph would take the unit onto a cell that no unit may enter.
  [[nodiscard]] bool meets_bar(Point from, Point to) const {
    return map_->has_bars() && any_point_of(square_at(to, size_), [&](Point cell) {
             return map_->is_barred(cell) && !square_at(from, size_).contains(cell);
           });
  }

 private:
  const MapState* map_ = nullptr;
  const MoveGraph* graph_ = nullptr;
  int size_ = 0;
};

}  // namespace gridpath::multiagent
