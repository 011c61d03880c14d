#include "multiagent/crowd/routing/dstar_lite.hpp"

#include <algorithm>

#include "grid/area.hpp"

namespace gridpath::multiagent {

DstarLite::DstarLite(const MoveGraph& graph, Query query)
    : graph_(&graph),
      cheapest_cost_(graph.cheapest_cost()),
      heuristic_(cost_heuristic(graph)),
      start_(query.start),
      goal_(query.goal),
      nodes_(graph.extent()) {
  set_offer(goal_, 0);
}

void DstarLite::restart(Point start, std::span<const Point> changed) {
  drift_ += heuristic_(start - std::exchange(start_, start));
  for (const Point cell : changed) {
    for_each_point(graph_->affected_by(square_at(cell, 1)), [this](Point at) { reconsider(at); });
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
    std::pair<Length, Direction> best{infinite_cost, north};
    for (const Direction direction : graph_->moves(at)) {
      best = std::min(best, {offer_by(at, direction), direction});
    }
    at = at + step(best.second);
  }
  return cells;
}

DstarLite::Key DstarLite::key_at(Point at) const {
  const Length least = std::min(nodes_[at].distance, nodes_[at].offer);
  return {least == infinite_cost ? infinite_cost : least + heuristic_(at - start_) + drift_, least};
}

Length DstarLite::offer_by(Point at, Direction direction) const {
  const Point next = at + step(direction);
  const Length rest = nodes_[next].distance;
  return rest == infinite_cost ? infinite_cost
                               : rest + fixed_point_step_cost(*graph_, at, direction);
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
  for (const Direction direction : graph_->moves(at)) {
    best = std::min(best, offer_by(at, direction));
  }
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
  for (const Direction direction : graph_->moves(at)) {
    const Point before = at + step(direction);
    if (!is_nearer) {
      reconsider(before);
    } else if (const Length offer = offer_by(before, opposite(direction));
               offer < nodes_[before].offer) {
      set_offer(before, offer);
    }
  }
}

}  // namespace gridpath::multiagent
