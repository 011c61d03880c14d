#include "gridpath/algorithms/step_search.hpp"

#include <bit>
#include <numbers>

#include "gridpath/search/best_first.hpp"
#include "gridpath/search/heap_queue.hpp"
#include "gridpath/search/lane_queue.hpp"
#include "gridpath/search/node_table.hpp"
#include "gridpath/search/online_index.hpp"
#include "gridpath/search/successor_table.hpp"
#include "gridpath/search/trace_back.hpp"

namespace gridpath {
namespace {

struct PlainCosts {
  using Cost = Length;

  static Cost of_step(const MoveGraph&, CellIndex, Direction direction) {
    return step_length(direction);
  }
  /// Rounding down keeps the weight within what was promised.
  static Estimator<Cost> estimator(const MoveGraph&, SearchOrder order) {
    return {order.heuristic, static_cast<Cost>(order.weight * straight_length),
            static_cast<Cost>(order.weight * diagonal_length)};
  }
};

/// Doubles, because costs span seven orders of magnitude and no sum of them may overflow.
struct TerrainCosts {
  using Cost = double;

  static Cost of_step(const MoveGraph& graph, CellIndex entered, Direction direction) {
    return graph.cell_cost(entered) * (is_diagonal(direction) ? std::numbers::sqrt2 : 1);
  }
  static Estimator<Cost> estimator(const MoveGraph& graph, SearchOrder order) {
    const double straight = order.weight * graph.cheapest_cost();
    return {order.heuristic, straight, straight * std::numbers::sqrt2};
  }
};

/// Whether every node is closed at its least cost, so that none can improve afterwards.
bool is_exact(SearchOrder order, Moves moves) {
  return !order.ignore_cost && order.weight == 1 && !overestimates(order.heuristic, moves);
}

/// An open entry's note holds the directions worth trying from its node.
template <class Costs, class OpenList>
class StepSolver final : public Solver {
  using Cost = typename Costs::Cost;

 public:
  StepSolver(const OnlineIndex& index, SearchOrder order)
      : Solver(index.graph(), &index.regions()),
        exact_(is_exact(order, graph().rules().moves)),
        cost_share_(order.ignore_cost ? 0 : 1),
        estimate_(Costs::estimator(graph(), order)),
        successors_(exact_ && !graph().has_costs()
                        ? &SuccessorTable::canonical(graph().rules().moves)
                        : &SuccessorTable::onward()),
        nodes_(graph().extent().cell_count()) {}

 private:
  void begin() override {
    const Point start = query().start;
    nodes_.start_query();
    nodes_.reach(graph().extent().index_of(start), 0, north);
    open_.reset({key_of(0, start), pack(start), all_directions.bits});
    tally().generated = 1;
  }

  Status search(std::uint64_t budget) override {
    const CellIndex goal = graph().extent().index_of(query().goal);
    return run_best_first(open_, nodes_, graph().extent(), budget, tally(),
                          [&](const OpenEntry& entry, CellIndex cell) {
                            if (cell == goal) {
                              return true;
                            }
                            expand(entry, cell);
                            return false;
                          });
  }

  void expand(const OpenEntry& entry, CellIndex cell) {
    const Cost cost_here = nodes_.cost(cell);
    const DirectionSet legal = graph().moves(cell);
    for (const Direction direction : legal& DirectionSet{static_cast<std::uint8_t>(entry.note)}) {
      const CellIndex next = graph().neighbour(cell, direction);
      const Cost cost = cost_here + Costs::of_step(graph(), next, direction);
      if (nodes_.improves(next, cost) && !is_settled(next)) {
        const Point at = entry.at + step(direction);
        nodes_.reach(next, cost, direction);
        open_.push({key_of(cost, at), pack(at), successors_->after(direction, legal).bits});
        ++tally().generated;
      }
    }
  }

  /// A closed node is never reopened. The lanes serve only exact searches, which need no check.
  [[nodiscard]] bool is_settled(CellIndex cell) const {
    return !std::is_same_v<OpenList, LaneQueue> && nodes_.is_reached(cell) &&
           nodes_.is_closed(cell);
  }

  /// Doubles that are not negative sort as their bits do.
  [[nodiscard]] std::uint64_t key_of(Cost cost, Point at) const {
    return std::bit_cast<std::uint64_t>((cost_share_ * cost) + estimate_(query().goal - at));
  }

  void write_turns(Path& turns) override {
    trace_back(
        query(), [this](Point at) { return nodes_.arrival(graph().extent().index_of(at)); }, turns);
  }

  bool exact_;
  Cost cost_share_;
  Estimator<Cost> estimate_;
  const SuccessorTable* successors_;
  NodeTable<Cost> nodes_;
  OpenList open_;
};

class StepIndex final : public OnlineIndex {
 public:
  StepIndex(const Grid& grid, Rules rules, SearchOrder order)
      : OnlineIndex(grid, rules), order_(order) {}

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    if (graph().has_costs()) {
      return std::make_unique<StepSolver<TerrainCosts, HeapQueue>>(*this, order_);
    }
    if (fits_lanes()) {
      return std::make_unique<StepSolver<PlainCosts, LaneQueue>>(*this, order_);
    }
    return std::make_unique<StepSolver<PlainCosts, HeapQueue>>(*this, order_);
  }

 private:
  [[nodiscard]] bool fits_lanes() const {
    const Moves moves = graph().rules().moves;
    return is_exact(order_, moves) &&
           (order_.heuristic == Heuristic::zero || order_.heuristic == tightest_heuristic(moves));
  }

  SearchOrder order_;
};

}  // namespace

std::unique_ptr<Index> make_step_search(const Grid& grid, Rules rules, SearchOrder order) {
  return std::make_unique<StepIndex>(grid, rules, order);
}

}  // namespace gridpath
