#include "algorithms/hpa/abstract_search.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "search/open_entry.hpp"
#include "search/search_order.hpp"

namespace gridpath {
namespace {

/// The heuristic is multiplied by this, since paths by cluster entrances exceed it by a few percent
/// even on open ground. Otherwise the search would expand every node within that difference.
constexpr double hpa_heuristic_weight = 1.1;

HeuristicFunction<double> hpa_heuristic(const MoveGraph& graph) {
  return TerrainCosts::heuristic_for(graph, {.heuristic = tightest_heuristic(graph.connectivity()),
                                             .weight = hpa_heuristic_weight});
}

}  // namespace

AbstractSearch::AbstractSearch(const MoveGraph& graph, const ClusterMap& clusters)
    : graph_(&graph),
      clusters_(&clusters),
      estimate_(hpa_heuristic(graph)),
      start_node_(clusters.node_count()),
      goal_node_(start_node_ + 1),
      end_node_(start_node_),
      nodes_(goal_node_ + 1),
      arrivals_(goal_node_ + 1),
      smoother_(graph) {}

void AbstractSearch::start(Query query) {
  query_ = query;
  estimate_ = hpa_heuristic(*graph_);  // An update may have brought a cheaper cell.
  rebuilds_at_start_ = clusters_->rebuilds();
  end_node_ = start_node_;
  end_distance_ = squared_length(query.goal - query.start);
  nodes_.start_query();
  nodes_.reach(start_node_, 0, north);
  arrivals_[start_node_].at = pack(query.start);
  open_.reset({0, pack(query.start), start_node_});
}

Status AbstractSearch::advance(std::uint64_t budget, Counters& counters) {
  while (budget > 0) {
    if (open_.empty()) {
      return Status::no_path;
    }
    const std::uint32_t node = open_.pop().note;
    if (node == goal_node_) {
      end_node_ = goal_node_;
      return Status::found;
    }
    if (!nodes_.is_closed(node)) {
      nodes_.close(node);
      node == start_node_ ? expand_start() : expand(node);
      --budget;
      ++counters.expanded;
      counters.generated += std::exchange(generated_, 0);
    }
  }
  return Status::searching;
}

void AbstractSearch::expand(std::uint32_t node) {
  const Cluster& cluster = clusters_->of_node(node);
  const std::optional<std::uint32_t> waypoint = clusters_->rebuilds() == rebuilds_at_start_
                                                    ? clusters_->waypoint_of(node)
                                                    : cluster.waypoint_at(arrivals_[node].at);
  if (!waypoint) {
    return;
  }
  const double cost_here = nodes_.cost(node);
  const float* cost = cluster.costs_from(*waypoint);
  for (const Crossing& crossing : cluster.crossings()) {
    relax(crossing.node, cost_here + *cost++,
          {crossing.to, node, cluster.waypoints()[crossing.waypoint]});
  }
  if (&cluster == &clusters_->around(query_.goal)) {
    relax_goal(cluster, node, *waypoint);
  }
}

void AbstractSearch::expand_start() {
  const Cluster& cluster = clusters_->around(query_.start);
  for (const Crossing& crossing : cluster.crossings()) {
    const PackedPoint exit = cluster.waypoints()[crossing.waypoint];
    double cost = graph_->exact_step_cost(exit, crossing.to);
    if (cluster.for_each_step(query_.start, crossing.waypoint, [&](Point from, Point to) {
          cost += graph_->exact_step_cost(from, to);
        })) {
      relax(crossing.node, cost, {crossing.to, start_node_, exit});
    }
  }
}

/// Offers the goal a path through `node`, an entrance of the goal's own `cluster`. It uses the
/// stored path from the goal to that entrance, reversed.
void AbstractSearch::relax_goal(const Cluster& cluster, std::uint32_t node,
                                std::uint32_t waypoint) {
  double cost = nodes_.cost(node);
  if (cluster.for_each_step(query_.goal, waypoint, [&](Point to, Point from) {
        cost += graph_->exact_step_cost(from, to);
      })) {
    relax(goal_node_, cost, {pack(query_.goal), node, {}});
  }
}

inline void AbstractSearch::relax(std::uint32_t node, double cost, Arrival arrival) {
  if (nodes_.is_reached(node) ? cost < nodes_.cost(node) && !nodes_.is_closed(node) : cost < wall) {
    const Point to_goal = query_.goal - arrival.at;
    nodes_.reach(node, cost, north);
    arrivals_[node] = arrival;
    open_.push({key_of(cost + estimate_(to_goal)), arrival.at, node});
    ++generated_;
    if (squared_length(to_goal) < end_distance_) {
      end_distance_ = squared_length(to_goal);
      end_node_ = node;
    }
  }
}

void AbstractSearch::write_turns(Path& turns) {
  refine_backward();
  if (clusters_->rebuilds() == rebuilds_at_start_ || is_path_legal()) {
    smoother_.smooth(cells_);
  }
  keep_turns(cells_, turns);
  turns.reverse();
}

/// Joins the stored paths of the arcs that were found into `cells_`, from `end()` to the start.
void AbstractSearch::refine_backward() {
  std::uint32_t node = end_node_ == goal_node_ ? arrivals_[goal_node_].parent : end_node_;
  cells_.clear();
  append_path(end(), arrivals_[node].at);
  for (; node != start_node_; node = arrivals_[node].parent) {
    const auto first = std::ssize(cells_);
    append_path(arrivals_[arrivals_[node].parent].at, arrivals_[node].exit);
    std::reverse(cells_.begin() + first, cells_.end());
  }
}

/// Appends to `cells_` the stored path from a cell to a waypoint of its cluster, with both ends. If
/// a rebuild has removed that path, direct steps that ignore walls take its place.
void AbstractSearch::append_path(Point from, Point waypoint_cell) {
  const Cluster& cluster = clusters_->around(from);
  cells_.push_back(pack(from));
  if (const std::optional<std::uint32_t> waypoint = cluster.waypoint_at(pack(waypoint_cell))) {
    cluster.for_each_step(from, *waypoint, [this](Point, Point to) { cells_.push_back(pack(to)); });
  }
  for (Point at = cells_.back(); at != waypoint_cell; cells_.push_back(pack(at))) {
    at = at + sign(waypoint_cell - at);
  }
}

bool AbstractSearch::is_path_legal() const {
  return std::ranges::adjacent_find(cells_, [this](Point to, Point from) {
           return !graph_->moves(from).has(direction_of(to - from));
         }) == cells_.end();
}

}  // namespace gridpath
