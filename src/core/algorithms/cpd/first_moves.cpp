#include "algorithms/cpd/first_moves.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <numbers>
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

/// Holds a cell's steps, with each neighbour's depth-first number. Integer costs make ties exact.
struct RankedCell {
  std::array<std::uint32_t, 8> neighbours;
  std::array<Length, 8> costs;
  DirectionSet moves;
};

std::vector<RankedCell> ranked_graph(const MoveGraph& graph, const CellOrder& order) {
  // Costs become integers. At this scale the least cell cost keeps seven digits, and a sum of
  // 100,000 of the highest still fits.
  const double unit = adds_costs(graph.rules()) ? 0x1p32 : 0x1p33;
  std::vector<RankedCell> cells;
  cells.reserve(order.cells.size());
  for (const Point at : order.cells) {
    const CellIndex cell = graph.extent().index_of(at);
    RankedCell& ranked = cells.emplace_back(RankedCell{.moves = graph.moves(cell)});
    for (const Direction direction : ranked.moves) {
      ranked.neighbours[direction] = order.ranks[graph.neighbour(cell, direction)];
      ranked.costs[direction] =
          graph.has_costs()
              ? static_cast<Length>(unit * graph.exact_step_cost(at, at + step(direction)))
              : step_length(direction);
    }
  }
  return cells;
}

/// Finds the first moves from one source cell to all targets, by Dijkstra's algorithm, which keeps
/// every first move that starts a shortest path. This loop is the whole cost of the build.
template <class OpenList>
class RowBuilder {
 public:
  RowBuilder(std::span<const RankedCell> graph, PathView cells) : graph_(graph), cells_(cells) {}

  Runs build(std::uint32_t source) {
    flood(source);
    return compress(source);
  }

 private:
  void flood(std::uint32_t source) {
    distances_.assign(graph_.size(), std::numeric_limits<Length>::max());
    first_moves_.assign(graph_.size(), {});
    distances_[source] = 0;
    for (open_.reset({0, {}, source}); !open_.empty();) {
      const OpenEntry entry = open_.pop();
      if (entry.key == distances_[entry.note]) {
        const RankedCell& cell = graph_[entry.note];
        for (const Direction direction : cell.moves) {
          const std::uint32_t next = cell.neighbours[direction];
          relax(next, entry.key + cell.costs[direction],
                entry.note == source ? DirectionSet::of(direction) : first_moves_[entry.note]);
        }
      }
    }
  }

  void relax(std::uint32_t rank, Length distance, DirectionSet moves) {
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

  std::span<const RankedCell> graph_;
  PathView cells_;
  OpenList open_;
  std::vector<Length> distances_;
  std::vector<DirectionSet> first_moves_;
};

template <class OpenList>
std::vector<Runs> build_rows(std::span<const RankedCell> graph, PathView cells, const Job& job) {
  constexpr std::size_t batch = 256;
  std::vector<Runs> rows(graph.size());
  for (std::size_t first = 0; first < rows.size(); first += batch) {
    job.parallel_for(std::min(batch, rows.size() - first), [&](std::size_t item, std::size_t) {
      rows[first + item] = RowBuilder<OpenList>(graph, cells).build(first + item);
    });
    job.report(static_cast<double>(first) / static_cast<double>(rows.size()));
  }
  return rows;
}

}  // namespace

FirstMoves find_first_moves(const MoveGraph& graph, const Job& job) {
  CellOrder order(graph);
  const std::vector<RankedCell> cells = ranked_graph(graph, order);
  const std::vector<Runs> rows = graph.has_costs() ? build_rows<HeapQueue>(cells, order.cells, job)
                                                   : build_rows<LaneQueue>(cells, order.cells, job);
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
