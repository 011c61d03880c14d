// HPA* (Botea, Müller and Schaeffer, 2004) cuts the map into clusters and stores the paths between
// their entrances. A query searches that abstract graph, joins the stored paths and smooths the
// result. It finds a path whenever there is one, also on terrain, and usually a near-shortest one.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "algorithms/astar/solvers.hpp"
#include "algorithms/common/algorithm.hpp"
#include "algorithms/common/entries.hpp"
#include "algorithms/hpa/cluster.hpp"
#include "algorithms/hpa/cluster_map.hpp"
#include "algorithms/hpa/grid_smoother.hpp"
#include "grid/area.hpp"
#include "grid/grid.hpp"
#include "grid/outcome.hpp"
#include "grid/path.hpp"
#include "grid/rules.hpp"
#include "search/heap_queue.hpp"
#include "search/heuristic.hpp"
#include "search/node_table.hpp"
#include "search/online_index.hpp"
#include "search/open_entry.hpp"
#include "search/search_order.hpp"
#include "search/solver.hpp"
#include "support/job.hpp"
#include "support/page_array.hpp"

namespace gridpath {
namespace {

/// The heuristic is multiplied by this, since paths by cluster entrances exceed it by a few percent
/// even on open ground. Otherwise the search would expand every node within that difference.
constexpr double hpa_heuristic_weight = 1.1;

/// Runs A* on HPA*'s abstract graph. A node is a border cell at which a path enters a cluster, and
/// an arc runs across the cluster and one step out of it. An open entry's `note` is its node.
class HpaSolver final : public Solver {
 public:
  HpaSolver(const OnlineIndex& index, const ClusterMap& clusters)
      : Solver(index.graph(), &index.regions()),
        clusters_(&clusters),
        order_{.heuristic = tightest_heuristic(graph().connectivity()),
               .weight = hpa_heuristic_weight},
        nearby_(make_astar_solver(index, {.heuristic = order_.heuristic})),
        estimate_(TerrainCosts::heuristic_for(graph(), order_)),
        start_node_(clusters.node_count()),
        goal_node_(start_node_ + 1),
        nodes_(goal_node_ + 1),
        parents_(goal_node_ + 1),
        smoother_(graph()) {}

 private:
  struct Parent {
    std::uint32_t node;
    /// This is the index of the border cell at which the path left the parent's cluster.
    std::uint32_t exit;
  };

  void begin() override { estimate_ = TerrainCosts::heuristic_for(graph(), order_); }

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

  /// Tries A* on cells if start and goal are close, since a detour by cluster entrances would spoil
  /// a short path. It may expand a whole cluster's worth of cells, so it also solves a region with
  /// no entrance. Returns `Status::searching` if the abstract graph must be searched.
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
    mutable_counters() = nearby_->counters();
    return status;
  }

  void expand(std::uint32_t node) {
    nodes_.close(node);
    ++mutable_counters().expanded;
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
      if (cluster.for_each_step(query().start, crossing.waypoint, [&](Point from, Point to) {
            cost += graph().exact_step_cost(from, to);
          })) {
        relax(crossing.node, crossing.to, cost, {start_node_, crossing.waypoint});
      }
    }
  }

  /// Offers the goal a path through `node`, an entrance of the goal's own `cluster`. It uses the
  /// stored path from the goal to that entrance, reversed.
  void relax_goal(const Cluster& cluster, std::uint32_t node) {
    double cost = nodes_.cost(node);
    if (cluster.for_each_step(
            query().goal, clusters_->waypoint_of(node),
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
      ++mutable_counters().generated;
    }
  }

  void write_turns(Path& turns) override {
    if (nearby_status_ == Status::found) {
      keep_turns(nearby_->path(PathForm::turns), turns);
      return;
    }
    refine_backward();
    smoother_.smooth(cells_);
    keep_turns(cells_, turns);
    turns.reverse();
  }

  /// Joins the stored paths of the arcs that were found into `cells_`, from the goal to the start.
  void refine_backward() {
    const auto add = [this](Point, Point to) { cells_.push_back(pack(to)); };
    std::uint32_t node = parents_[goal_node_].node;
    cells_.assign(1, pack(query().goal));
    clusters_->of_node(node).for_each_step(query().goal, clusters_->waypoint_of(node), add);
    for (; node != start_node_; node = parents_[node].node) {
      const auto [parent, exit] = parents_[node];
      const Cluster& cluster =
          parent == start_node_ ? clusters_->around(query().start) : clusters_->of_node(parent);
      const Point entry = parent == start_node_
                              ? query().start
                              : cluster.waypoints()[clusters_->waypoint_of(parent)];
      const auto first = std::ssize(cells_);
      cells_.push_back(pack(entry));
      cluster.for_each_step(entry, exit, add);
      std::reverse(cells_.begin() + first, cells_.end());
    }
  }

  const ClusterMap* clusters_;
  SearchOrder order_;
  std::unique_ptr<Solver> nearby_;
  Status nearby_status_ = Status::searching;
  HeuristicFunction<double> estimate_;
  std::uint32_t start_node_;
  std::uint32_t goal_node_;
  NodeTable<double> nodes_;
  PageArray<Parent> parents_;
  HeapQueue open_;
  GridSmoother smoother_;
  std::vector<PackedPoint> cells_;
};

class HpaIndex final : public OnlineIndex {
 public:
  HpaIndex(const Grid& grid, Rules rules, int side, const Job& job)
      : OnlineIndex(grid, rules), clusters_(graph(), side, job), workers_(job.workers()) {}

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    return std::make_unique<HpaSolver>(*this, clusters_);
  }

  /// Rebuilds the clusters in and beside `changed`, since exits depend on the cells outside too.
  void update(const Grid& grid, std::span<const Area> changed) override {
    std::vector<Area> reached;
    for (const Area area : changed) {
      update_graph(grid, area);
      reached.push_back(graph().affected_by(area));
    }
    clusters_.rebuild(reached, Job(workers_));
  }

 private:
  [[nodiscard]] std::size_t table_bytes() const override { return clusters_.bytes(); }

  ClusterMap clusters_;
  Workers workers_;
};

void configure_hpa(const Arguments& arguments, Rules, AlgorithmSetup& setup) {
  const int side = number_argument(arguments, "cluster", 2, 256);
  setup.build = [side](const Grid& grid, Rules rules, const Job& job) {
    return std::make_unique<HpaIndex>(grid, rules, side, job);
  };
}

}  // namespace

Algorithm hpa_algorithm() {
  return {.name = "hpa",
          .summary = "hierarchical search over clusters; finds a path if one exists",
          .promise = {.quality = Quality::none},
          .support = on_terrain(),
          .features = {Feature::update},
          .parameters = {{"cluster", "48", "the side of a cluster, from 2 to 256"}},
          .configure = configure_hpa,
          .fallback = "astar"};
}

}  // namespace gridpath
