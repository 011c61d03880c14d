#include "multiagent/crowd/routing/dstar_lite.hpp"

#include <algorithm>

#include "grid/area.hpp"

namespace gridpath::multiagent {

DstarLite::DstarLite(const MoveGraph& graph, Query query)
    : graph_(&graph),
      cheapest_cost_(least_cost_per_length(graph)),
      heuristic_(graph),
      start_(query.start),
      goal_(query.goal),
      nodes_(graph.extent()) {
  set_offer(goal_, 0);
}

void DstarLite::restart(Point start, std::span<const Point> changed) {
  drift_ += heuristic_(std::exchange(start_, start), start);
  for (const Point cell : changed) {
    for_each_point(graph_->affected_by(square_at(cell, 1)), [this](Point at) {
      reconsider(at);
      graph_->for_each_extra_neighbour(at, [this](Point other) { reconsider(other); });
    });
  }
}

Status DstarLite::advance(std::uint64_t& budget) {
  if (!graph_->open().test(start_) || !graph_->open().test(goal_)) {
    return Status::no_path;
  }
  for (OverheadBudget overhead(budget); renew_top(overhead); --budget) {
    if (!has_work()) {
      return nodes_[start_].distance == infinite_cost ? Status::no_path : Status::found;
    }
    if (budget == 0) {
      break;
    }
    const Point at = open_.top().at;
    open_.pop();
    expand(at);
  }
  return Status::searching;
}

std::vector<Point> DstarLite::path() const {
  std::vector<Point> cells{start_};
  for (Point at = start_; at != goal_; cells.push_back(at)) {
    Length least = infinite_cost;
    graph_->for_each_neighbour(at, Flow::from, [&](Point next) {
      if (const Length offer = offer_by(cells.back(), next); offer < least) {
        least = offer;
        at = next;
      }
    });
  }
  return cells;
}

DstarLite::Key DstarLite::key_at(Point at) const {
  const Length least = std::min(nodes_[at].distance, nodes_[at].offer);
  return {least == infinite_cost ? infinite_cost : least + heuristic_(start_, at) + drift_, least};
}

Length DstarLite::offer_by(Point at, Point next) const {
  const Length rest = nodes_[next].distance;
  return rest == infinite_cost ? infinite_cost : rest + fixed_point_step_cost(*graph_, at, next);
}

/// Discards or re-keys outdated entries until the top of the open list is an inconsistent node with
/// a current key. Returns false if `overhead` runs out first.
bool DstarLite::renew_top(OverheadBudget& overhead) {
  for (; !open_.empty(); overhead.spend(1)) {
    const Entry top = open_.top();
    const bool needs_work = nodes_[top.at].distance != nodes_[top.at].offer;
    if (needs_work && top.key >= key_at(top.at)) {
      break;
    }
    if (overhead.is_spent()) {
      return false;
    }
    open_.pop();
    if (needs_work) {
      open_.push({key_at(top.at), top.at});
    }
  }
  return true;
}

bool DstarLite::has_work() const {
  return !open_.empty() &&
         (open_.top().key < key_at(start_) || nodes_[start_].distance != nodes_[start_].offer);
}

void DstarLite::reconsider(Point at) {
  Length best = at == goal_ ? 0 : infinite_cost;
  graph_->for_each_neighbour(at, Flow::from,
                             [&](Point next) { best = std::min(best, offer_by(at, next)); });
  if (best != nodes_[at].offer) {
    set_offer(at, best);
  }
}

void DstarLite::set_offer(Point at, Length offer) {
  nodes_.edit(at).offer = offer;
  if (nodes_[at].distance != offer) {
    open_.push({key_at(at), at});
  }
}

void DstarLite::expand(Point at) {
  Node& node = nodes_.edit(at);
  const bool is_nearer = node.offer < node.distance;
  node.distance = is_nearer ? node.offer : infinite_cost;
  set_offer(at, node.offer);
  graph_->for_each_neighbour(at, Flow::to, [&](Point before) {
    if (!is_nearer) {
      reconsider(before);
    } else if (const Length offer = offer_by(before, at); offer < nodes_[before].offer) {
      set_offer(before, offer);
    }
  });
}

}  // namespace gridpath::multiagent
