#include "algorithms/hpa/hpa_solver.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "algorithms/astar/plain_astar.hpp"
#include "algorithms/hpa/cluster.hpp"
#include "algorithms/hpa/straightener.hpp"
#include "grid/outcome.hpp"
#include "grid/path.hpp"
#include "search/heap_queue.hpp"
#include "search/heuristic.hpp"
#include "search/node_table.hpp"
#include "search/open_entry.hpp"
#include "search/step_costs.hpp"
#include "support/page_array.hpp"

namespace gridpath {
namespace {

/// Routes by waypoints are a few percent longer than the heuristic even in the open. Without this
/// weight on it, the search would spread over all that could make up the difference.
constexpr double eagerness = 1.1;

/// A node is a waypoint through which a path enters a cluster, and an edge runs across the cluster
/// and out over one of its crossings. An open entry's note is its node.
class HpaSolver final : public Solver {
 public:
  HpaSolver(const OnlineIndex& index, const ClusterMap& clusters)
      : Solver(index.graph(), &index.regions()),
        clusters_(&clusters),
        order_{.heuristic = tightest_heuristic(graph().rules().moves), .weight = eagerness},
        nearby_(make_astar_solver(index, {.heuristic = order_.heuristic})),
        estimate_(TerrainCosts::estimator(graph(), order_)),
        start_node_(clusters.node_count()),
        goal_node_(start_node_ + 1),
        nodes_(goal_node_ + 1),
        parents_(goal_node_ + 1),
        straightener_(graph()) {}

 private:
  struct Parent {
    std::uint32_t node;
    /// The waypoint at which the path left the parent's cluster.
    std::uint32_t exit;
  };

  void begin() override { estimate_ = TerrainCosts::estimator(graph(), order_); }

  Status search(std::uint64_t) override {
    nearby_status_ = search_nearby();
    if (nearby_status_ != Status::searching) {
      return nearby_status_;
    }
    nodes_.start_query();
    open_.reset({0, pack(query().start), start_node_});
    nodes_.reach(start_node_, 0, north);
    while (!open_.empty()) {
      const OpenEntry entry = open_.pop();
      if (entry.note == goal_node_) {
        return Status::found;
      }
      if (!nodes_.is_closed(entry.note)) {
        expand(entry.note);
      }
    }
    return Status::no_path;
  }

  /// A detour by waypoints would weigh heavily on a short path. The budget is enough to search a
  /// whole cluster, so it also covers a region that has no waypoints.
  Status search_nearby() {
    if (longer_side(query().goal - query().start) >= clusters_->side()) {
      return Status::searching;
    }
    nearby_->start(query());
    const std::uint64_t budget = (clusters_->side() * clusters_->side()) + 1;
    Status status = Status::searching;
    while (status == Status::searching && nearby_->counters().expanded < budget) {
      status = nearby_->advance(budget - nearby_->counters().expanded);
    }
    tally() = nearby_->counters();
    return status;
  }

  void expand(std::uint32_t node) {
    nodes_.close(node);
    ++tally().expanded;
    if (node == start_node_) {
      expand_start();
      return;
    }
    const Cluster& cluster = clusters_->of_node(node);
    const double cost_here = nodes_.cost(node);
    const float* cost = cluster.costs_from(clusters_->waypoint_of(node));
    for (const Crossing& crossing : cluster.crossings()) {
      relax(crossing.node, crossing.to, cost_here + *cost++, {node, crossing.waypoint});
    }
    if (&cluster == &clusters_->around(query().goal)) {
      relax_goal(cluster, node);
    }
  }

  void expand_start() {
    const Cluster& cluster = clusters_->around(query().start);
    for (const Crossing& crossing : cluster.crossings()) {
      double cost = graph().exact_step_cost(cluster.waypoints()[crossing.waypoint], crossing.to);
      if (cluster.walk(query().start, crossing.waypoint,
                       [&](Point from, Point to) { cost += graph().exact_step_cost(from, to); })) {
        relax(crossing.node, crossing.to, cost, {start_node_, crossing.waypoint});
      }
    }
  }

  /// The stored route from the goal to the waypoint is taken backward.
  void relax_goal(const Cluster& cluster, std::uint32_t node) {
    double cost = nodes_.cost(node);
    if (cluster.walk(query().goal, clusters_->waypoint_of(node),
                     [&](Point to, Point from) { cost += graph().exact_step_cost(from, to); })) {
      relax(goal_node_, query().goal, cost, {node, 0});
    }
  }

  void relax(std::uint32_t node, Point at, double cost, Parent parent) {
    if (nodes_.is_reached(node) ? cost < nodes_.cost(node) && !nodes_.is_closed(node)
                                : cost < wall) {
      nodes_.reach(node, cost, north);
      parents_[node] = parent;
      open_.push({key_of(cost + estimate_(query().goal - at)), pack(at), node});
      ++tally().generated;
    }
  }

  void write_turns(Path& turns) override {
    if (nearby_status_ == Status::found) {
      keep_turns(nearby_->path(PathForm::turns), turns);
      return;
    }
    refine_backward();
    straightener_.straighten(cells_);
    keep_turns(cells_, turns);
    turns.reverse();
  }

  /// Lays the stored routes end to end, from the goal to the start.
  void refine_backward() {
    const auto add = [this](Point, Point to) { cells_.push_back(pack(to)); };
    std::uint32_t node = parents_[goal_node_].node;
    cells_.assign(1, pack(query().goal));
    clusters_->of_node(node).walk(query().goal, clusters_->waypoint_of(node), add);
    for (; node != start_node_; node = parents_[node].node) {
      const auto [parent, exit] = parents_[node];
      const Cluster& cluster =
          parent == start_node_ ? clusters_->around(query().start) : clusters_->of_node(parent);
      const Point entry = parent == start_node_
                              ? query().start
                              : cluster.waypoints()[clusters_->waypoint_of(parent)];
      const auto first = std::ssize(cells_);
      cells_.push_back(pack(entry));
      cluster.walk(entry, exit, add);
      std::reverse(cells_.begin() + first, cells_.end());
    }
  }

  const ClusterMap* clusters_;
  SearchOrder order_;
  std::unique_ptr<Solver> nearby_;
  Status nearby_status_ = Status::searching;
  Estimator<double> estimate_;
  std::uint32_t start_node_;
  std::uint32_t goal_node_;
  NodeTable<double> nodes_;
  PageArray<Parent> parents_;
  HeapQueue open_;
  Straightener straightener_;
  std::vector<PackedPoint> cells_;
};

}  // namespace

std::unique_ptr<Solver> make_hpa_solver(const OnlineIndex& index, const ClusterMap& clusters) {
  return std::make_unique<HpaSolver>(index, clusters);
}

}  // namespace gridpath
