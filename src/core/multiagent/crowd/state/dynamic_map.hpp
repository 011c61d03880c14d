#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <map>
#include <unordered_map>
#include <vector>

#include "grid/area.hpp"
#include "grid/direction.hpp"
#include "grid/extent.hpp"
#include "grid/grid.hpp"
#include "grid/move_graph.hpp"
#include "grid/point.hpp"
#include "grid/strong_components.hpp"
#include "multiagent/crowd/state/traffic.hpp"
#include "support/page_array.hpp"

namespace gridpath::multiagent {

/// This log tells any number of readers which cells have changed since they last looked. It keeps
/// only a cell's latest change, so a door that keeps swinging takes one entry and no allocation.
class ChangeLog {
 public:
  explicit ChangeLog(Extent extent) : extent_(extent) {}
  ChangeLog(const ChangeLog&) = delete;
  ChangeLog& operator=(const ChangeLog&) = delete;
  ~ChangeLog() = default;

  void add(Point cell) {
    const auto [known, is_new] = entries_.try_emplace(extent_.index_of(cell));
    if (is_new) {
      known->second = latest_first_.insert(latest_first_.begin(), {cell});
    } else {
      latest_first_.splice(latest_first_.begin(), latest_first_, known->second);
    }
    known->second->number = ++count_;
  }

  [[nodiscard]] std::size_t count() const { return count_; }

  /// Calls `visit` once for each cell that has changed since `count()` returned `earlier`.
  template <class Visit>
  void for_each_since(std::size_t earlier, Visit visit) const {
    for (auto entry = latest_first_.begin();
         entry != latest_first_.end() && entry->number > earlier; ++entry) {
      visit(entry->cell);
    }
  }

 private:
  struct Entry {
    Point cell;
    std::size_t number = 0;
  };

  Extent extent_;
  std::size_t count_ = 0;
  std::list<Entry> latest_first_;
  std::unordered_map<CellIndex, std::list<Entry>::iterator> entries_;
};

[[nodiscard]] inline Rules with_size(Rules rules, int size) {
  rules.unit_size = size;
  return rules;
}

/// This holds a map and a `MoveGraph` of it for each size of unit. The graphs keep their addresses.
class SizedGraphs {
 public:
  SizedGraphs(Grid grid, Rules rules) : grid_(std::move(grid)), rules_(rules) { add_size(1); }

  void add_size(int size) { graphs_.try_emplace(size, grid_, with_size(rules_, size)); }
  void set_cost(Point cell, double cost);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const MoveGraph& graph(int size) const { return graphs_.at(size); }

 private:
  Grid grid_;
  Rules rules_;
  std::map<int, MoveGraph> graphs_;
};

/// This is a crowd's map at one tick. Besides walls it has barred cells: those of idle units, and
/// those about to close. No unit may enter a barred cell, but a diagonal step may pass its corner.
class MapState {
 public:
  MapState(const Grid& grid, Rules rules)
      : graphs_(grid, rules), bars_(grid.extent().cell_count()), changes_(grid.extent()) {}

  void add_size(int size) { graphs_.add_size(size); }
  void set_cost(Point cell, double cost) {
    changes_.add(cell);
    graphs_.set_cost(cell, cost);
  }
  /// Updates the graphs after the links of this cell have changed.
  void note_links(Point cell) { set_cost(cell, grid().cost(cell)); }
  void bar(Point cell) { add_bars(cell, 1); }
  void unbar(Point cell) { add_bars(cell, -1); }

  [[nodiscard]] const Grid& grid() const { return graphs_.grid(); }
  [[nodiscard]] const MoveGraph& graph(int size) const { return graphs_.graph(size); }
  [[nodiscard]] const ChangeLog& changes() const { return changes_; }
  [[nodiscard]] bool has_bars() const { return bar_count_ > 0; }
  [[nodiscard]] bool is_barred(Point cell) const {
    return bars_[grid().extent().index_of(cell)] > 0;
  }

 private:
  void add_bars(Point cell, int count);

  SizedGraphs graphs_;
  PageArray<std::uint8_t> bars_;
  std::int64_t bar_count_ = 0;
  ChangeLog changes_;
};

/// This says which steps a unit of one size can take. Walls and idle units block; others do not.
class UnitMoves {
 public:
  UnitMoves() = default;
  UnitMoves(const MapState& map, int size) : map_(&map), graph_(&map.graph(size)), size_(size) {}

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

 private:
  [[nodiscard]] bool meets_bar(Point from, Point to) const {
    return map_->has_bars() && any_point_of(square_at(to, size_), [&](Point cell) {
             return map_->is_barred(cell) && !square_at(from, size_).contains(cell);
           });
  }

  const MapState* map_ = nullptr;
  const MoveGraph* graph_ = nullptr;
  int size_ = 0;
};

using Tick = std::int64_t;

/// This holds a crowd's map both as it is now and with every door open. A door is any cell that has
/// ever opened or closed.
class DynamicMap {
 public:
  DynamicMap(const Grid& grid, Rules rules) : now_(grid, rules), doors_open_(grid, rules) {}

  void add_size(int size);
  /// Sets a cell's cost at `tick`. A cell that closes under a unit of `traffic` may no longer be
  /// entered, but becomes a wall only when `close_vacated` finds it empty.
  void set_cost(Point cell, double cost, const Traffic& traffic, Tick tick);
  void close_vacated(const Traffic& traffic);
  /// Updates the graphs after the links of this cell have changed. A link is no door.
  void note_links(Point cell);
  /// Forbids entering the area, where a unit has become idle, or allows it again.
  void set_barred(Area area, bool is_barred);

  [[nodiscard]] const MapState& now() const { return now_; }
  [[nodiscard]] const MapState& doors_open() const { return doors_open_; }
  [[nodiscard]] Extent extent() const { return now_.grid().extent(); }

  /// True if, with every door open, a unit that takes this step has some path back. The first call
  /// after a change of the steps reads the whole map.
  [[nodiscard]] bool has_way_back(int size, Point from, Point to) const;

  [[nodiscard]] bool has_doors() const { return !doors_.empty(); }
  [[nodiscard]] bool has_door_in(Area area) const;
  /// Returns the longest time for which a door in the area has now been closed.
  [[nodiscard]] Tick ticks_closed(Area area, Tick tick) const;

 private:
  struct Door {
    bool is_closed = false;
    Tick since = 0;
  };

  void open(Point cell, double cost, Tick tick);
  void close(Point cell, const Traffic& traffic, Tick tick);

  MapState now_;
  MapState doors_open_;
  std::unordered_map<CellIndex, Door> doors_;
  std::vector<Point> closing_;
  /// For each size of unit, this holds the strongly connected components of `doors_open_`.
  mutable std::map<int, StrongComponents> components_;
};

}  // namespace gridpath::multiagent
