#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

#include "algorithms/hub/common/node.hpp"
#include "support/job.hpp"

// Both kinds of hub labels start from a contraction hierarchy (Geisberger et al., 2008).
// Contracting a node removes it, and adds shortcuts that preserve the costs between its neighbours.

namespace gridpath::hub {

/// Adds a shortcut from `tail`, and its reverse, to an undirected graph. If the graph already joins
/// the two nodes, the cheaper connection is kept.
template <class Edge>
void add_shortcut(std::vector<std::vector<Edge>>& edges, Node tail, const Edge& shortcut) {
  const auto add = [](std::vector<Edge>& held, const Edge& edge) {
    if (const auto old = std::ranges::find(held, edge.head, &Edge::head); old != held.end()) {
      old->keep_cheaper(edge);
    } else {
      held.push_back(edge);
    }
  };
  add(edges[tail], shortcut);
  add(edges[shortcut.head], shortcut.reversed(tail));
}

/// This contracts the nodes of a graph in rounds. A round takes each node whose priority is below
/// those of all its neighbours, so the result is the same on any number of threads.
///
/// Each thread has one `Strategy`, which is made from the graph and the flags of contracted nodes.
/// It holds the witness search, and has these members:
/// - `may_contract(node)` is false for a node that must stay in this round;
/// - `growth(node)` estimates how much contracting the node would enlarge the graph;
/// - `priority(node, growth, depth)` returns a number that is low for a node that should go early;
/// - `plan(node)` returns a `Plan` of the node's shortcuts, without changing the graph;
/// - `apply(node, plan)` adds those shortcuts.
template <class Strategy, class Edge>
class Contractor {
 public:
  /// Prepares to contract `graph`, whose adjacency lists `edges` are changed in place.
  template <class Graph>
  Contractor(Graph& graph, std::vector<std::vector<Edge>>& edges, const Job& job)
      : job_(&job),
        edges_(&edges),
        contracted_(edges.size()),
        states_(edges.size()),
        remaining_(edges.size()) {
    std::iota(remaining_.begin(), remaining_.end(), 0);
    while (strategies_.size() < job.worker_count()) {
      strategies_.emplace_back(graph, contracted_);
    }
  }

  [[nodiscard]] const std::vector<Node>& remaining() const { return remaining_; }

  /// Contracts a set of nodes of which no two are adjacent, and returns them. They keep their edges
  /// to the nodes that remain.
  std::vector<Node> run_round() {
    job_->parallel_for(remaining_.size(), [this](std::size_t item, std::size_t worker) {
      update_priority(remaining_[item], strategies_[worker]);
    });
    is_first_round_ = false;
    std::vector<Node> round = pick_round();
    std::vector<typename Strategy::Plan> plans(round.size());
    job_->parallel_for(round.size(), [&](std::size_t item, std::size_t worker) {
      plans[item] = strategies_[worker].plan(round[item]);
    });
    for (std::size_t item = 0; item < round.size(); ++item) {
      job_->poll_at_times(item);
      detach(round[item]);
      strategies_.front().apply(round[item], std::exchange(plans[item], {}));
    }
    std::erase_if(remaining_, [this](Node node) { return contracted_[node] != 0; });
    return round;
  }

 private:
  using Score = decltype(std::declval<Strategy&>().growth(0));

  struct NodeState {
    Score growth = 0;
    Score priority = 0;
    /// The depth is the length of the longest chain of contracted nodes below the node.
    std::uint32_t depth = 0;
    /// This counts the neighbours that have been contracted since `growth` was estimated.
    std::uint32_t neighbours_lost = 0;
  };

  /// A node's shortcuts are counted anew once it has lost more than one in this many neighbours.
  static constexpr std::size_t stale_share = 4;

  void update_priority(Node node, Strategy& strategy) {
    NodeState& state = states_[node];
    const bool is_stale =
        is_first_round_ || state.neighbours_lost * stale_share > (*edges_)[node].size();
    if (is_stale && strategy.may_contract(node)) {
      state.growth = strategy.growth(node);
      state.neighbours_lost = 0;
    }
    state.priority = strategy.may_contract(node)
                         ? strategy.priority(node, state.growth, state.depth)
                         : std::numeric_limits<Score>::infinity();
  }

  /// Returns the key by which nodes are contracted, lowest first. A scrambled number breaks ties,
  /// since otherwise a row of equal nodes would be contracted one in each round.
  [[nodiscard]] std::pair<Score, Node> key_of(Node node) const {
    return {states_[node].priority, node * 0x9e3779b1};
  }

  std::vector<Node> pick_round() {
    job_->parallel_for(remaining_.size(), [this](std::size_t item, std::size_t) {
      const Node node = remaining_[item];
      const auto own = key_of(node);
      const auto goes_later = [&](const Edge& edge) { return own < key_of(edge.head); };
      contracted_[node] =
          std::isfinite(own.first) && std::ranges::all_of((*edges_)[node], goes_later) ? 1 : 0;
    });
    std::vector<Node> round;
    std::ranges::copy_if(remaining_, std::back_inserter(round),
                         [this](Node node) { return contracted_[node] != 0; });
    return round;
  }

  /// Removes the edges that lead to `node` from its neighbours.
  void detach(Node node) {
    for (const Edge& edge : (*edges_)[node]) {
      std::vector<Edge>& theirs = (*edges_)[edge.head];
      *std::ranges::find(theirs, node, &Edge::head) = theirs.back();
      theirs.pop_back();
      NodeState& state = states_[edge.head];
      state.depth = std::max(state.depth, states_[node].depth + 1);
      ++state.neighbours_lost;
    }
  }

  const Job* job_;
  std::vector<std::vector<Edge>>* edges_;
  /// This holds 1 for each node that is contracted in the current round or was in an earlier one.
  std::vector<std::uint8_t> contracted_;
  std::vector<NodeState> states_;
  std::vector<Node> remaining_;
  std::vector<Strategy> strategies_;
  bool is_first_round_ = true;
};

}  // namespace gridpath::hub
