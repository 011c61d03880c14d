#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "multiagent/common/effort.hpp"
#include "multiagent/common/sipp.hpp"
#include "multiagent/crowd/state/fixed_point_costs.hpp"
#include "multiagent/crowd/state/tile_table.hpp"
#include "multiagent/crowd/state/unit.hpp"
#include "search/heap_queue.hpp"
#include "support/binary_heap.hpp"
#include "support/random.hpp"
#include "support/sort.hpp"

namespace gridpath::multiagent {

/// Reverse resumable A* (Silver, 2005) gives the cost from any cell to one target, ignoring other
/// units. It searches from the target, and resumes when asked about a cell that it has not closed.
class ReverseSearch {
 public:
  /// Searches back from `target` towards `origin`, and counts each closed cell in `cells_closed`.
  ReverseSearch(UnitMoves moves, Point target, Point origin, std::uint64_t& cells_closed)
      : moves_(moves),
        heuristic_(moves.graph()),
        target_(target),
        origin_(origin),
        cells_closed_(&cells_closed),
        cells_(moves.graph().extent()) {
    cells_.edit(target).cost = 0;
    open_.reset({heuristic_(origin, target), pack(target), 0});
  }

  [[nodiscard]] Point target() const { return target_; }

  [[nodiscard]] Length cost_from(Point cell) {
    while (!cells_[cell].is_closed && !open_.empty()) {
      if (const Point at = open_.pop().at; !cells_[at].is_closed) {
        expand(at);
      }
    }
    return cells_[cell].cost;
  }

  /// Returns a random cheapest path from a cell for which `cost_from` has returned a finite cost.
  [[nodiscard]] std::vector<Point> path_from(Point cell, SplitMix64& random) const {
    std::vector<Point> path{cell};
    for (Point at = cell; at != target_; at = path.back()) {
      Point chosen;
      int ties = 0;
      moves_.for_each_neighbour(at, Flow::from, [&](Point to) {
        const Cell& next = cells_[to];
        if (next.is_closed &&
            next.cost + fixed_point_step_cost(moves_.graph(), at, to) == cells_[at].cost &&
            random.below(++ties) == 0) {
          chosen = to;
        }
      });
      path.push_back(chosen);
    }
    return path;
  }

 private:
  struct Cell {
    Length cost = infinite_cost;
    bool is_closed = false;
  };

  void expand(Point at) {
    Cell& cell = cells_.edit(at);
    cell.is_closed = true;
    ++*cells_closed_;
    moves_.for_each_neighbour(at, Flow::to, [&](Point before) {
      const Length cost = cell.cost + fixed_point_step_cost(moves_.graph(), before, at);
      if (cost < cells_[before].cost) {
        cells_.edit(before).cost = cost;
        open_.push({cost + heuristic_(origin_, before), pack(before), 0});
      }
    });
  }

  UnitMoves moves_;
  CostHeuristic heuristic_;
  Point target_;
  Point origin_;
  std::uint64_t* cells_closed_;
  TileTable<Cell> cells_;
  HeapQueue open_;
};

/// This is the layout of a `ReservationTable` for units that each cover a square of cells.
struct SquareLayout {
  using Place = Point;
  template <class Value>
  using Table = TileTable<Value>;
  struct Entry : Reservation {
    /// This is the offset of the step by which the unit leaves when the reservation ends.
    PackedPoint exit;
  };

  Extent extent;
  std::span<const Unit> units;

  void cover(Reservation stay, std::span<const Point> path, auto visit) const {
    const Point at = path[stay.first];
    const Entry entry{stay, pack(stay.last == for_ever ? Point{} : path[stay.last + 1] - at)};
    for_each_point(units[stay.agent].area_at(at), [&](Point cell) { visit(cell, entry); });
  }
};

/// This records SIPP's arrivals in one safe interval. Where steps differ in cost, a dearer arrival
/// may help by being earlier, so up to three are expanded, each earlier than the last.
struct CostedArrivals {
  using Cost = Length;
  static constexpr Length wait_cost = straight_length;
  int last_tick = for_ever;
  Length last_cost = infinite_cost;
  int earliest_expanded = for_ever;
  int expansions = 0;

  /// True if an arrival at `tick` for `cost` is no better than the last recorded one plus waiting.
  [[nodiscard]] bool dominates(int tick, Length cost) const {
    return tick >= last_tick && cost >= last_cost + ((tick - last_tick) * wait_cost);
  }
  void record(int tick, Length cost) { std::tie(last_tick, last_cost) = std::pair(tick, cost); }
  [[nodiscard]] bool try_expand(int tick) {
    if (tick >= earliest_expanded || expansions == 3) {
      return false;
    }
    earliest_expanded = tick;
    ++expansions;
    return true;
  }
};

/// This is SIPP for a unit of any size under any rules. Its open list is a binary heap.
class UnitSipp : Sipp<UnitSipp, SquareLayout, CostedArrivals> {
 public:
  UnitSipp(const ReservationTable<SquareLayout>& table, Effort& effort, Extent extent)
      : Sipp({extent}), table_(&table), effort_(&effort), squares_(extent) {}

  bool find(const Unit& unit, ReverseSearch& to_goal, Length limit, std::vector<Point>& path) {
    moves_ = unit.moves;
    to_goal_ = &to_goal;
    expanded_ = 0;
    cheapest_ =
        scaled_step(moves_.graph(), std::min(least_cost_per_length(moves_.graph()), 1.0), north);
    return search(unit.at, to_goal.cost_from(unit.at), to_goal.target(), limit, path);
  }

 private:
  friend Sipp;
  using Entry = SquareLayout::Entry;

  /// This caches the merged reservations of all cells that a large unit covers at one position. It
  /// is valid only if `search` is the number of the current search.
  struct Square {
    std::uint32_t search = 0;
    std::vector<Entry> taken;
  };
  struct OpenState {
    Length total;
    Length heuristic;
    std::uint32_t state;

    bool operator<(const OpenState& other) const {
      return std::tie(total, heuristic) > std::tie(other.total, other.heuristic);
    }
  };

  std::span<const Entry> reservations_on(Point corner) {
    if (moves_.size() == 1) {
      return table_->on(corner);
    }
    Square& square = squares_.edit(corner);
    if (std::exchange(square.search, searches_) != searches_) {
      unmerged_.clear();
      for_each_point(square_at(corner, moves_.size()), [this](Point cell) {
        unmerged_.insert(unmerged_.end(), table_->on(cell).begin(), table_->on(cell).end());
      });
      sort_range(unmerged_, {}, &Entry::first);
      square.taken.clear();
      for (const Entry& entry : unmerged_) {
        if (square.taken.empty() || entry.first > square.taken.back().last + 1) {
          square.taken.push_back(entry);
        }
        square.taken.back().last = std::max(square.taken.back().last, entry.last);
      }
    }
    return square.taken;
  }

  Length cheapest_tick() const { return cheapest_; }
  bool pay_for_expansion() {
    effort_->spend(1);
    return ++expanded_ % 1024 != 0 || !effort_->is_spent();
  }
  Length heuristic_after(const State&, Point to) { return to_goal_->cost_from(to); }
  void for_each_step(const State& from, auto visit) const {
    moves_.for_each_neighbour(from.at, Flow::from, [&](Point to) {
      // After a one-way step there may be no path to the goal.
      if (moves_.is_reversible(from.at, to) || to_goal_->cost_from(to) != infinite_cost) {
        visit(to, fixed_point_step_cost(moves_.graph(), from.at, to), for_ever);
      }
    });
  }

  /// True if a step that arrives at `tick` swaps with or crosses another unit's step. A swap can
  /// happen only at the start of `coming`, which is the next reservation of the cell `from`.
  bool collides(Point from, Point to, int tick, Reservation coming, Reservation) const {
    const auto leaves = [&](Point cell, Point heading) {
      return std::ranges::any_of(table_->on(cell), [&](const Entry& entry) {
        return entry.last == tick - 1 && entry.exit == pack(heading);
      });
    };
    return (tick == coming.first || manhattan(to - from) == 2 || !moves_.graph().is_regular()) &&
           any_point_of(square_at(from, moves_.size()), [&](Point cell) {
             return swaps_or_crosses(moves_.graph().lattice(), cell, to - from, leaves);
           });
  }

  void reset_open(Length) { open_.clear(); }
  void push_open(Length total, Length rest, std::uint32_t next) { open_.push({total, rest, next}); }
  std::uint32_t pop_open() {
    if (open_.empty()) {
      return no_state;
    }
    const std::uint32_t state = open_.top().state;
    open_.pop();
    return state;
  }

  const ReservationTable<SquareLayout>* table_;
  Effort* effort_;
  UnitMoves moves_;
  ReverseSearch* to_goal_ = nullptr;
  Length cheapest_ = 0;
  std::uint64_t expanded_ = 0;
  TileTable<Square> squares_;
  std::vector<Entry> unmerged_;
  BinaryHeap<OpenState> open_;
};

}  // namespace gridpath::multiagent
