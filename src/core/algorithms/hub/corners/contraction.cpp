#include "algorithms/hub/common/contraction.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "algorithms/hub/corners/build.hpp"
#include "algorithms/hub/corners/witness_search.hpp"
#include "support/sort.hpp"

namespace gridpath::hub::corners {
namespace {

/// This tells `Contractor` how to order and contract the corners.
class CornerStrategy {
 public:
  using Plan = std::vector<Shortcut>;

  CornerStrategy(CornerGraph& graph, const std::vector<std::uint8_t>& contracted)
      : arcs_(&graph.arcs), witness_search_(graph.arcs, contracted) {}

  static bool may_contract(Node) { return true; }

  /// Estimates how much contracting `node` would enlarge the graph. It is a weighted sum of the
  /// ratio of added to removed arcs, and the same ratio of the original arcs that they replace.
  double growth(Node node) {
    const Arcs& arcs = (*arcs_)[node];
    const std::size_t stride = 1 + (arcs.size() / most_in_an_estimate);
    const auto scale = static_cast<double>(stride * stride);
    const Plan& added = witness_search_.shortcuts_for(node, estimate_effort, stride);
    double hops_added = 0;
    double hops_removed = 1;
    for (const Shortcut& shortcut : added) {
      hops_added += scale * shortcut.arc.hops;
    }
    for (const Arc& arc : arcs) {
      hops_removed += arc.hops;
    }
    const double arc_share =
        scale * static_cast<double>(added.size()) / static_cast<double>(arcs.size() + 1);
    return (arc_weight * arc_share) + (hop_weight * hops_added / hops_removed);
  }

  static double priority(Node, double growth, std::uint32_t depth) { return growth + depth; }

  Plan plan(Node node) {
    // Where corners have many arcs, few witnesses are long, so the search may stop sooner.
    const auto effort = std::clamp<std::size_t>(1500 / ((*arcs_)[node].size() + 1), 2, 30);
    return witness_search_.shortcuts_for(node, static_cast<int>(effort));
  }

  void apply(Node, const Plan& shortcuts) {
    for (const Shortcut& shortcut : shortcuts) {
      add_shortcut(*arcs_, shortcut.tail, shortcut.arc);
    }
  }

 private:
  /// When shortcuts are only being counted, each witness search expands this many corners.
  static constexpr int estimate_effort = 1;
  /// Counting a corner's shortcuts takes cubic time, so it samples at most this many neighbours.
  static constexpr std::size_t most_in_an_estimate = 40;
  /// In a contraction priority, these weigh added shortcuts and the original arcs within them.
  static constexpr double arc_weight = 4;
  static constexpr double hop_weight = 2;

  std::vector<Arcs>* arcs_;
  WitnessSearch witness_search_;
};

Hierarchy number_by_rank(CornerGraph graph, const std::vector<std::vector<Node>>& rounds) {
  Hierarchy hierarchy{.metric = graph.metric, .rank_of = std::vector<Node>(graph.points.size())};
  for (const std::vector<Node>& round : rounds | std::views::reverse) {
    for (const Node node : round) {
      hierarchy.rank_of[node] = static_cast<Node>(hierarchy.points.size());
      hierarchy.points.push_back(graph.points[node]);
      hierarchy.upward.push_back(std::move(graph.arcs[node]));
    }
    hierarchy.round_ends.push_back(static_cast<Node>(hierarchy.points.size()));
  }
  for (Arcs& arcs : hierarchy.upward) {
    for (Arc& arc : arcs) {
      arc.head = hierarchy.rank_of[arc.head];
      arc.middle = arc.middle == Arc::direct ? Arc::direct : hierarchy.rank_of[arc.middle];
    }
    sort_range(arcs, {}, &Arc::head);
  }
  return hierarchy;
}

}  // namespace

Hierarchy contract(CornerGraph graph, const Job& job) {
  Contractor<CornerStrategy, Arc> contractor(graph, graph.arcs, job);
  std::vector<std::vector<Node>> rounds;
  while (!contractor.remaining().empty()) {
    rounds.push_back(contractor.run_round());
    // The last corners have the most arcs, and take far the longest.
    job.report(1 - std::cbrt(static_cast<double>(contractor.remaining().size()) /
                             static_cast<double>(graph.points.size())));
  }
  return number_by_rank(std::move(graph), rounds);
}

}  // namespace gridpath::hub::corners
