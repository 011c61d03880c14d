// NBA* (Pijls and Post, 2009) runs two A* searches, one from each end, that close no cell twice.
// Their first meeting node need not lie on a shortest path, so they go on until the least g + h on
// either side reaches the cost of the best path. Both sides use the costs of steps toward the goal.

#include <array>
#include <bit>
#include <cstdint>
#include <limits>

#include "algorithms/astar/solvers.hpp"
#include "grid/direction.hpp"
#include "grid/outcome.hpp"
#include "grid/path.hpp"
#include "search/goal_estimate.hpp"
#include "search/heuristic.hpp"
#include "search/node_table.hpp"
#include "search/open_entry.hpp"

namespace gridpath {
namespace {

/// If `IsRegular` is false, the graph may be of any kind, and `Costs` must be `TerrainCosts`.
template <class Costs, class OpenList, bool IsRegular = true>
class BidirectionalSolver final : public Solver {
  using Cost = typename Costs::Cost;

 public:
  BidirectionalSolver(const OnlineIndex& index, SearchOrder order)
      : Solver(index.graph(), &index.regions()),
        order_(order),
        estimate_(Costs::heuristic_for(graph(), order)),
        sides_{Side(graph()), Side(graph())} {}

 private:
  static constexpr Cost not_met = std::numeric_limits<Cost>::max();

  struct Side {
    explicit Side(const MoveGraph& graph)
        : nodes(graph.extent().cell_count()),
          parents(IsRegular ? 0 : graph.extent().cell_count()),
          to_target(graph) {}

    NodeTable<Cost> nodes;
    /// These two serve only a graph that is not regular.
    PageArray<PackedPoint> parents;
    GoalEstimate to_target;
    OpenList open;
    Point target;
    /// No node on this side's open list has a lower g + h than this floor.
    Cost floor = 0;
  };

  void begin() override {
    estimate_ = Costs::heuristic_for(graph(), order_);
    begin_side(sides_[0], query().start, query().goal, Flow::to);
    begin_side(sides_[1], query().goal, query().start, Flow::from);
    best_ = not_met;
    turn_ = 0;
  }

  [[nodiscard]] Cost estimate(const Side& side, Point at) const {
    if constexpr (IsRegular) {
      return estimate_(side.target - at);
    } else {
      return side.to_target(at);
    }
  }

  void begin_side(Side& side, Point root, Point target, Flow flow) {
    side.target = target;
    if constexpr (!IsRegular) {
      side.to_target.aim(order_, flow, root, std::array{target});
    }
    side.floor = estimate(side, root);
    side.nodes.start_query();
    side.nodes.reach(graph().extent().index_of(root), 0, north);
    side.open.reset({key_of(side.floor), pack(root), 0});
    count_reached(side, root, root, 0);
  }

  Status search(std::uint64_t budget) override {
    for (; budget > 0; --budget, turn_ ^= 1) {
      if (!take_turn(sides_[turn_], sides_[turn_ ^ 1])) {
        return best_ == not_met ? Status::no_path : Status::found;
      }
    }
    return Status::searching;
  }

  /// Advances the search `side` by one node. Returns false once the best path cannot be improved.
  bool take_turn(Side& side, const Side& other) {
    while (!side.open.empty()) {
      const OpenEntry entry = side.open.pop();
      const CellIndex cell = graph().extent().index_of(entry.at);
      if (side.nodes.is_closed(cell) || has_closed(other.nodes, cell)) {
        continue;
      }
      side.nodes.close(cell);
      side.floor = std::bit_cast<Cost>(entry.key);
      ++mutable_counters().expanded;
      if (is_watched()) [[unlikely]] {
        note_expanded(entry.at);
      }
      // The other search's least g + h, minus its h here, also bounds the remaining cost.
      if (best_ == not_met ||
          side.nodes.cost(cell) + other.floor < best_ + estimate(other, entry.at)) {
        expand(side, other, entry.at, cell);
      }
      return side.floor < best_;
    }
    return false;
  }

  void expand(Side& side, const Side& other, Point from, CellIndex cell) {
    const Cost cost_here = side.nodes.cost(cell);
    const Flow flow = turn_ == 0 ? Flow::from : Flow::to;
    const auto offer = [&](CellIndex next, Point at, Cost cost, Direction direction) {
      if (!side.nodes.improves(next, cost) || has_closed(side.nodes, next) ||
          has_closed(other.nodes, next)) {
        return;
      }
      side.nodes.reach(next, cost, direction);
      if constexpr (!IsRegular) {
        side.parents[next] = pack(from);
      }
      side.open.push({key_of(cost + estimate(side, at)), pack(at), 0});
      count_reached(side, at, from, cost);
      if (other.nodes.is_reached(next) && cost + other.nodes.cost(next) < best_) {
        best_ = cost + other.nodes.cost(next);
        meeting_ = at;
      }
    };
    for (const Direction direction : graph().moves_for(flow)[cell]) {
      const CellIndex next = graph().neighbour(cell, direction);
      offer(next, from + step(direction),
            cost_here + (turn_ == 0 ? Costs::of_step(graph(), cell, direction)
                                    : Costs::of_step(graph(), next, opposite(direction))),
            direction);
    }
    if constexpr (!IsRegular) {
      graph().for_each_extra_step(from, flow, [&](const Step& extra) {
        offer(graph().extent().index_of(extra.to), extra.to, cost_here + extra.cost, north);
      });
    }
  }

  void count_reached(const Side& side, Point at, Point parent, Cost cost) {
    ++mutable_counters().generated;
    if (is_watched()) [[unlikely]] {
      note_reached(at, parent, Costs::to_double(cost), Costs::to_double(estimate(side, at)));
    }
  }

  void write_turns(Path& turns) override {
    if constexpr (!IsRegular) {
      const auto parent_on = [this](const Side& side) {
        return [&](Point at) -> Point { return side.parents[graph().extent().index_of(at)]; };
      };
      trace_cells({query().start, meeting_}, parent_on(sides_[0]), turns);
      for (Point at = meeting_; at != query().goal; turns.push_back(at)) {
        at = parent_on(sides_[1])(at);
      }
      return;
    }
    const auto arrival_on = [this](const Side& side) {
      return [&](Point at) { return side.nodes.arrival(graph().extent().index_of(at)); };
    };
    trace_back({query().start, meeting_}, arrival_on(sides_[0]), turns);
    for (Point at = meeting_; at != query().goal; turns.add_leg_to(at)) {
      at = at - step(arrival_on(sides_[1])(at));
    }
  }

  SearchOrder order_;
  HeuristicFunction<Cost> estimate_;
  std::array<Side, 2> sides_;
  std::size_t turn_ = 0;
  Cost best_ = not_met;
  Point meeting_;
};

}  // namespace

std::unique_ptr<Solver> make_bidirectional_solver(const OnlineIndex& index, SearchOrder order) {
  if (!index.graph().is_regular()) {
    return std::make_unique<BidirectionalSolver<TerrainCosts, HeapQueue, false>>(index, order);
  }
  if (index.graph().has_costs()) {
    return std::make_unique<BidirectionalSolver<TerrainCosts, HeapQueue>>(index, order);
  }
  if (suits_lane_queue(index.graph(), order)) {
    return std::make_unique<BidirectionalSolver<PlainCosts, LaneQueue>>(index, order);
  }
  return std::make_unique<BidirectionalSolver<PlainCosts, HeapQueue>>(index, order);
}

}  // namespace gridpath
