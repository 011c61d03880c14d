#include "algorithms/cpd/first_moves.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <compare>
#include <functional>
#include <limits>
#include <queue>
#include <span>
#include <utility>
#include <vector>

#include "grid/path.hpp"
#include "search/heap_queue.hpp"
#include "search/lane_queue.hpp"
#include "search/length.hpp"
#include "search/open_entry.hpp"
#include "support/job.hpp"

namespace gridpath {
namespace {

using Runs = std::vector<std::uint32_t>;

/// Numbers the open cells in depth-first order. A cell's number is called its rank.
struct CellOrder {
  std::vector<PackedPoint> cells;
  PageArray<std::uint32_t> ranks;

  explicit CellOrder(const MoveGraph& graph) : ranks(graph.extent().cell_count()) {
    std::vector<bool> ranked(graph.extent().cell_count());
    for_each_point(graph.extent(), [&](Point root) {
      if (graph.open().test(root) && !ranked[graph.extent().index_of(root)]) {
        rank_region(graph, root, ranked);
      }
    });
  }

  void rank_region(const MoveGraph& graph, Point root, std::vector<bool>& ranked) {
    for (std::vector<Point> stack{root}; !stack.empty();) {
      const Point at = stack.back();
      stack.pop_back();
      if (const CellIndex cell = graph.extent().index_of(at); !ranked[cell]) {
        ranked[cell] = true;
        ranks[cell] = static_cast<std::uint32_t>(cells.size());
        cells.push_back(pack(at));
        // Straight neighbours are pushed last, so the search covers an area line by line.
        for (const DirectionSet kind : {diagonal_directions, straight_directions}) {
          for (const Direction direction : graph.moves(cell) & kind) {
            stack.push_back(at + step(direction));
          }
        }
      }
    }
  }
};

/// This integer of 128 bits adds costs of the whole range exactly. If a step were lost in rounding,
/// two cells could each have the other as their first move.
struct WideLength {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  /// At this scale the least cell cost keeps 13 digits, and a sum of 100,000 of the highest fits.
  static WideLength of(double cost) {
    const double high = std::floor(cost * 0x1p12);
    return {static_cast<std::uint64_t>(high),
            static_cast<std::uint64_t>(((cost * 0x1p12) - high) * 0x1p64)};
  }

  friend WideLength operator+(WideLength a, WideLength b) {
    return {a.high + b.high + (a.low + b.low < a.low ? 1 : 0), a.low + b.low};
  }
  friend auto operator<=>(WideLength, WideLength) = default;
};

/// This open list has the interface of `HeapQueue`, and `WideLength` keys.
class WideQueue {
 public:
  struct Entry {
    WideLength key;
    PackedPoint at;
    std::uint32_t note;

    bool operator>(const Entry& other) const { return key > other.key; }
  };

  void reset(const Entry& first) {
    heap_ = {};
    push(first);
  }
  void push(const Entry& entry) { heap_.push(entry); }
  [[nodiscard]] bool empty() const { return heap_.empty(); }
  Entry pop() {
    const Entry least = heap_.top();
    heap_.pop();
    return least;
  }

 private:
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> heap_;
};

/// Holds a cell's steps, with each neighbour's depth-first number. Integer costs make ties exact.
template <class Cost>
struct RankedCell {
  std::array<std::uint32_t, 8> neighbours;
  std::array<Cost, 8> costs;
  DirectionSet moves;
};

/// `cost_of(from, direction)` gives a step's cost as an integer.
template <class CostOf>
auto ranked_graph(const MoveGraph& graph, const CellOrder& order, CostOf cost_of) {
  std::vector<RankedCell<decltype(cost_of(Point(), north))>> cells;
  cells.reserve(order.cells.size());
  for (const Point at : order.cells) {
    const CellIndex cell = graph.extent().index_of(at);
    auto& ranked = cells.emplace_back();
    ranked.moves = graph.moves(cell);
    for (const Direction direction : ranked.moves) {
      ranked.neighbours[direction] = order.ranks[graph.neighbour(cell, direction)];
      ranked.costs[direction] = cost_of(at, direction);
    }
  }
  return cells;
}

/// Finds the first moves from one source cell to all targets, by Dijkstra's algorithm, which keeps
/// every first move that starts a shortest path. This loop is the whole cost of the build.
template <class OpenList, class Cost>
class RowBuilder {
 public:
  RowBuilder(std::span<const RankedCell<Cost>> graph, PathView cells)
      : graph_(graph), cells_(cells) {}

  Runs build(std::uint32_t source) {
    flood(source);
    return compress(source);
  }

 private:
  void flood(std::uint32_t source) {
    distances_.assign(graph_.size(), Cost{std::numeric_limits<Length>::max()});
    first_moves_.assign(graph_.size(), {});
    distances_[source] = Cost();
    for (open_.reset({Cost(), {}, source}); !open_.empty();) {
      const auto entry = open_.pop();
      if (entry.key == distances_[entry.note]) {
        const RankedCell<Cost>& cell = graph_[entry.note];
        for (const Direction direction : cell.moves) {
          const std::uint32_t next = cell.neighbours[direction];
          relax(next, entry.key + cell.costs[direction],
                entry.note == source ? DirectionSet::of(direction) : first_moves_[entry.note]);
        }
      }
    }
  }

  void relax(std::uint32_t rank, Cost distance, DirectionSet moves) {
    if (distance < distances_[rank]) {
      distances_[rank] = distance;
      first_moves_[rank] = moves;
      open_.push({distance, {}, rank});
    } else {
      first_moves_[rank].bits |= distance == distances_[rank] ? moves.bits : 0;
    }
  }

  /// Returns a bit for each direction that starts a shortest path to `target`, and one more if
  /// `obvious_move` does. All bits are set for the source itself and for an unreachable target.
  [[nodiscard]] unsigned symbols_for(std::uint32_t source, std::uint32_t target) const {
    const DirectionSet moves = first_moves_[target];
    if (moves.empty()) {
      return (2U << FirstMoves::obvious) - 1;
    }
    const Direction obvious =
        obvious_move(graph_[source].moves, Point(cells_[target]) - cells_[source]);
    return moves.bits | (static_cast<unsigned>(moves.has(obvious)) << FirstMoves::obvious);
  }

  /// Run-length encodes the first moves from `source`. A run goes on while some move suits all its
  /// targets. It prefers `obvious_move`, and then a diagonal, which gives paths with few turns.
  [[nodiscard]] Runs compress(std::uint32_t source) const {
    Runs runs;
    for (std::uint32_t target = 0; target < graph_.size();) {
      const std::uint32_t first = target;
      unsigned shared = symbols_for(source, target);
      for (++target; target < graph_.size() && (shared & symbols_for(source, target)) != 0;
           ++target) {
        shared &= symbols_for(source, target);
      }
      runs.push_back((first << FirstMoves::symbol_bits) | (std::bit_width(shared) - 1));
    }
    return runs;
  }

  std::span<const RankedCell<Cost>> graph_;
  PathView cells_;
  OpenList open_;
  std::vector<Cost> distances_;
  std::vector<DirectionSet> first_moves_;
};

template <class OpenList, class Cost>
std::vector<Runs> build_rows(const std::vector<RankedCell<Cost>>& graph, PathView cells,
                             const Job& job) {
  constexpr std::size_t batch = 256;
  std::vector<Runs> rows(graph.size());
  for (std::size_t first = 0; first < rows.size(); first += batch) {
    job.parallel_for(std::min(batch, rows.size() - first), [&](std::size_t item, std::size_t) {
      rows[first + item] = RowBuilder<OpenList, Cost>(graph, cells).build(first + item);
    });
    job.report(static_cast<double>(first) / static_cast<double>(rows.size()));
  }
  return rows;
}

std::vector<Runs> build_all_rows(const MoveGraph& graph, const CellOrder& order, const Job& job) {
  if (!graph.has_costs()) {
    const auto length = [](Point, Direction direction) { return step_length(direction); };
    return build_rows<LaneQueue>(ranked_graph(graph, order, length), order.cells, job);
  }
  const auto exact = [&](Point at, Direction direction) {
    return graph.exact_step_cost(at, at + step(direction));
  };
  if (const auto [cheapest, dearest] = graph.cell_costs().range();
      cheapest < min_fixed_point_cost || dearest > max_fixed_point_cost) {
    const auto wide = [&](Point at, Direction way) { return WideLength::of(exact(at, way)); };
    return build_rows<WideQueue>(ranked_graph(graph, order, wide), order.cells, job);
  }
  // At this scale the least cell cost keeps seven digits, and a sum of 100,000 of the highest fits.
  const double unit = adds_costs(graph.rules()) ? 0x1p32 : 0x1p33;
  const auto scaled = [&](Point at, Direction way) {
    return static_cast<Length>(unit * exact(at, way));
  };
  return build_rows<HeapQueue>(ranked_graph(graph, order, scaled), order.cells, job);
}

}  // namespace

FirstMoves find_first_moves(const MoveGraph& graph, const Job& job) {
  CellOrder order(graph);
  const std::vector<Runs> rows = build_all_rows(graph, order, job);
  FirstMoves table{std::move(order.ranks), PageArray<std::uint64_t>(rows.size() + 1)};
  for (std::size_t row = 0; row < rows.size(); ++row) {
    table.rows[row + 1] = table.rows[row] + rows[row].size();
  }
  table.runs = PageArray<std::uint32_t>(table.rows[rows.size()]);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::ranges::copy(rows[row], &table.runs[table.rows[row]]);
  }
  return table;
}

}  // namespace gridpath
