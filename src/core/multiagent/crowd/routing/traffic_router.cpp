#include "multiagent/crowd/routing/router.hpp"
#include "multiagent/crowd/routing/stamped_nodes.hpp"
#include "search/ring_queue.hpp"

namespace gridpath::multiagent {
namespace {

/// This router reads the crowd's own map and flows, which may change during a search. The search
/// still ends, since it closes each cell once.
class TrafficRouter final : public Router {
 public:
  explicit TrafficRouter(const CrowdState& crowd) : crowd_(&crowd), nodes_(crowd.map.extent()) {}

  void start(const Unit& unit, Query query, std::span<const Point>) override {
    const MoveGraph& graph = unit.moves.graph();
    unit_ = unit.id;
    query_ = query;
    nodes_.forget_all();
    nodes_.reach(graph.extent().index_of(query.start), query.start, 0);
    open_.reset(
        {key_of(in_steps(CostHeuristic(graph)(query.start, query.goal))), pack(query.start), 0},
        level_step_cost(graph, query.start));
  }

  Status advance(std::uint64_t& budget) override {
    const UnitMoves moves = crowd_->units[unit_].moves;
    if (!moves.graph().open().test(query_.goal)) {
      return Status::no_path;
    }
    return moves.graph().with_step_costs(
        [&](auto step_cost) { return search(moves, step_cost, budget); });
  }

  void write(Route& route) override {
    route.reset(query_.goal);
    for (Point at = query_.goal; at != query_.start;) {
      at = nodes_.parent_of(crowd_->map.extent().index_of(at));
      route.prepend(at);
    }
  }

  void archive(Archive& archive, bool is_searching) override {
    if (is_searching) {
      archive(unit_, query_, nodes_, open_);
    }
  }

 private:
  Status search(UnitMoves moves, auto step_cost, std::uint64_t& budget) {
    const MoveGraph& graph = moves.graph();
    const Extent extent = graph.extent();
    const RouteFlows& flows = *crowd_->flows;
    const CostHeuristic heuristic(graph);
    const auto is_live = [&](const OpenEntry& entry) {
      return !nodes_.is_closed(extent.index_of(entry.at));
    };
    for (OpenEntry entry{}; budget > 0; --budget) {
      if (!open_.pop(entry, is_live)) {
        return Status::no_path;
      }
      const Point at = entry.at;
      if (at == query_.goal) {
        return Status::found;
      }
      const CellIndex cell = extent.index_of(at);
      const double so_far = nodes_.close(cell);
      const auto offer = [&](Point to, CellIndex next, double cost) {
        if (nodes_.would_take(next, cost) && !moves.meets_bar(at, to)) {
          nodes_.reach(next, at, cost);
          open_.push({key_of(cost + in_steps(heuristic(to, query_.goal))), pack(to), 0}, cost);
        }
      };
      for (const Direction direction : graph.moves(cell)) {
        const CellIndex next = graph.neighbour(cell, direction);
        offer(at + step(direction), next,
              so_far + (step_cost(cell, next, direction) * flows.factor(next, direction)));
      }
      graph.for_each_extra_step(at, Flow::from, [&](const Step& extra) {
        const CellIndex next = extent.index_of(extra.to);
        offer(extra.to, next,
              so_far + (extra.cost * flows.factor(next, direction_of(extra.to - at))));
      });
    }
    return Status::searching;
  }

  const CrowdState* crowd_;
  UnitId unit_ = nobody;
  Query query_;
  StampedNodes<double> nodes_;
  RingQueue open_;
};

}  // namespace

std::unique_ptr<Router> make_traffic_router(const CrowdState& crowd) {
  return std::make_unique<TrafficRouter>(crowd);
}

}  // namespace gridpath::multiagent
