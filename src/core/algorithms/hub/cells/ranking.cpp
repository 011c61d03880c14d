#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>
#include <span>

#include "algorithms/hub/cells/build.hpp"
#include "algorithms/hub/cells/core.hpp"
#include "algorithms/hub/common/hub_selection.hpp"

namespace gridpath::hub::cells {
namespace {

/// Shortest-path trees are sampled until they have reached each node about this often on average.
constexpr std::size_t sample_work = 12;
/// A new sample of paths is drawn once the chosen hubs lie on all but this share of the last one.
constexpr double share_left = 0.5;
/// Hubs are added in parallel batches, whose searches cannot prune each other. A batch therefore
/// has only one hub for every this many hubs that have already been added.
constexpr std::size_t batch_share = 16;
/// A cost that is less than this share of a path's may be lost in the ties of `costs_no_more`.
constexpr double negligible_share = 1e-11;

/// A hub's tree lists the hub, and then the nodes that have it in their labels, each with its
/// parent on the shortest path to the hub.
struct HubTree {
  struct Entry {
    Node node;
    std::uint32_t parent;
  };

  /// This is `forward` if the tree's paths run toward its hub, and `backward` if away from it.
  Side side;
  /// This many entries, from the first, are joined to the hub at no cost or a negligible one. The
  /// hub takes their place in all labels, so no path in the hierarchy may rely on them.
  std::uint32_t at_hub;
  std::vector<Entry> entries;
};

/// This gives the paths from the nodes of a tree to its root. Each is joined up when it is first
/// asked for.
class PathsToRoot {
 public:
  struct PathToRoot {
    double cost = wall;
    PathId path = 0;
  };

  PathsToRoot(CellGraph& cell_graph, const HubTree& tree)
      : cell_graph_(&cell_graph), tree_(&tree), paths_(tree.entries.size()) {}

  PathToRoot from(std::uint32_t place) {
    for (auto at = place; at != 0 && paths_[at].cost == wall; at = tree_->entries[at].parent) {
      unknown_.push_back(at);
    }
    for (; !unknown_.empty(); unknown_.pop_back()) {
      paths_[unknown_.back()] = by_parent(tree_->entries[unknown_.back()]);
    }
    return paths_[place];
  }

 private:
  PathToRoot by_parent(HubTree::Entry entry) {
    const Edge& edge = *std::ranges::lower_bound(
        cell_graph_->edges[entry.node], tree_->entries[entry.parent].node, {}, &Edge::head);
    const PathToRoot first{edge.costs[tree_->side], edge.paths[tree_->side]};
    const PathToRoot rest = paths_[entry.parent];
    return entry.parent == 0
               ? first
               : PathToRoot{first.cost + rest.cost, cell_graph_->paths.join(first.path, rest.path)};
  }

  CellGraph* cell_graph_;
  const HubTree* tree_;
  std::vector<PathToRoot> paths_;
  std::vector<std::uint32_t> unknown_;
};

/// Replaces the edges of the uncontracted nodes, using the hubs' shortest-path `trees`. A node gets
/// an edge to every higher hub whose path from it passes no other node that outranks it.
void add_upward_edges(CellGraph& cell_graph, const std::vector<std::uint32_t>& ranks,
                      const std::vector<HubTree>& trees, const Job& job) {
  std::vector<Edges> upward(ranks.size());
  for (const HubTree& tree : trees) {
    job.poll();
    const Node hub = tree.entries[0].node;
    PathsToRoot to_root(cell_graph, tree);
    std::vector<std::uint32_t> highest(tree.entries.size(), ~std::uint32_t{0});
    for (std::uint32_t place = 1; place < highest.size(); ++place) {
      const auto [node, parent] = tree.entries[place];
      highest[place] =
          place < tree.at_hub ? highest[parent] : std::min(highest[parent], ranks[node]);
      if (ranks[node] < highest[parent] && ranks[hub] < ranks[node]) {
        Edges& edges = upward[node];
        if (edges.empty() || edges.back().head != hub) {
          edges.push_back({{wall, wall}, {}, hub});
        }
        const auto [cost, path] = to_root.from(place);
        edges.back().costs[tree.side] = cost;
        edges.back().paths[tree.side] = path;
      }
    }
  }
  std::ranges::move(upward, cell_graph.edges.begin());
}

/// This ranks the nodes of the core, by turns sampling shortest-path trees and making hubs of the
/// nodes that lie on most of their paths.
class Ranker {
 public:
  Ranker(CellGraph& cell_graph, Node count, const Job& job)
      : cell_graph_(&cell_graph),
        job_(&job),
        core_(cell_graph, count),
        searches_(job.worker_count(), PrunedDijkstra(core_)),
        to_hub_(count, wall),
        unranked_(count) {
    std::iota(unranked_.begin(), unranked_.end(), 0);
  }

  [[nodiscard]] const std::vector<Node>& order() const { return core_.order; }

  void rank_more() {
    const std::vector<Node> hubs =
        pick_hubs(sample(), core_.size(), RootBias::cap_by_nearness, share_left);
    for (std::span rest(hubs); !rest.empty();) {
      const auto batch = rest.first(std::min(rest.size(), 1 + (order().size() / batch_share)));
      rank(batch);
      rest = rest.subspan(batch.size());
    }
    std::erase_if(unranked_, [this](Node node) { return core_.ranks[node] != Core::unranked; });
  }

  void finish() && {
    core_.sides.clear();
    add_upward_edges(*cell_graph_, core_.ranks, trees_, *job_);
  }

 private:
  /// Returns shortest-path trees grown from a sample of the unranked nodes. The roots are picked by
  /// multiples of the golden ratio, which spreads them evenly however many there are.
  std::vector<Tree> sample() {
    std::vector<Tree> trees;
    std::atomic<std::size_t> work = 0;
    const std::size_t budget = sample_work * core_.size();
    while (work < budget && trees.size() < 2 * unranked_.size()) {
      const std::size_t first = trees.size();
      const std::size_t affordable =
          first == 0 ? sample_work : 1 + ((budget - work) * first / work);
      trees.resize(first + std::min({affordable, sample_work + (8 * first), unranked_.size()}));
      job_->parallel_for(trees.size() - first, [&](std::size_t item, std::size_t worker) {
        const auto turn = static_cast<std::uint32_t>(roots_taken_ + item);
        const Node root = unranked_[(std::uint64_t{turn * 0x9e3779b1} * unranked_.size()) >> 32];
        const PrunedTree grown = searches_[worker].grow(root, turn % cell_graph_->sides);
        work += grown.work;
        trees[first + item] = in_depth_first_order(grown.without_costs());
      });
      roots_taken_ += trees.size() - first;
    }
    return trees;
  }

  void rank(std::span<const Node> hubs) {
    const std::size_t sides = cell_graph_->sides;
    std::vector<PrunedTree> trees(hubs.size() * sides);
    job_->parallel_for(trees.size(), [&](std::size_t item, std::size_t worker) {
      trees[item] = searches_[worker].grow(hubs[item / sides], item % sides);
    });
    const auto first_rank = static_cast<std::uint32_t>(order().size());
    for (std::size_t item = 0; item < hubs.size(); ++item) {
      for (Side side = 0; side < sides; ++side) {
        prune(trees[(item * sides) + side], side, first_rank);
      }
      core_.ranks[hubs[item]] = static_cast<std::uint32_t>(order().size());
      core_.order.push_back(hubs[item]);
      for (Side side = 0; side < sides; ++side) {
        label(trees[(item * sides) + side], side);
      }
    }
  }

  /// Removes from `tree` each path that is no cheaper than one through a hub of rank `first_rank`
  /// or later. Those hubs were added after the tree was grown in the direction `side`.
  void prune(PrunedTree& tree, Side side, std::uint32_t first_rank) {
    const auto is_new = [&](const Core::CostTo& hub) { return hub.to >= first_rank; };
    const auto& own = core_.sides[side].labels[tree.entries[0].node];
    if (own.empty() || !is_new(own.back())) {
      return;
    }
    for (const Core::CostTo& hub : own) {
      to_hub_[hub.to] = hub.cost;
    }
    std::vector<std::uint32_t> places(tree.entries.size(), Core::unranked);
    places[0] = 0;
    std::uint32_t kept = 1;
    for (std::size_t place = 1; place < places.size(); ++place) {
      const auto [cost, node, parent] = tree.entries[place];
      const auto& theirs = core_.sides[core_.other(side)].labels[node];
      bool is_covered = places[parent] == Core::unranked;
      for (auto hub = theirs.rbegin(); !is_covered && hub != theirs.rend() && is_new(*hub); ++hub) {
        is_covered = costs_no_more(to_hub_[hub->to] + hub->cost, cost);
      }
      if (!is_covered) {
        places[place] = kept;
        tree.entries[kept++] = {cost, node, places[parent]};
      }
    }
    tree.entries.resize(kept);
    for (const Core::CostTo& hub : own) {
      to_hub_[hub.to] = wall;
    }
  }

  void label(const PrunedTree& tree, Side side) {
    const std::uint32_t rank = core_.ranks[tree.entries[0].node];
    const auto at_hub = std::ranges::upper_bound(
        tree.entries, negligible_share * tree.entries.back().cost, {}, &PrunedTree::Entry::cost);
    HubTree& kept = trees_.emplace_back(
        HubTree{core_.other(side), static_cast<std::uint32_t>(at_hub - tree.entries.begin())});
    kept.entries.reserve(tree.entries.size());
    for (const PrunedTree::Entry& entry : tree.entries) {
      core_.sides[kept.side].labels[entry.node].push_back({entry.cost, rank});
      kept.entries.push_back({entry.node, entry.parent});
    }
  }

  CellGraph* cell_graph_;
  const Job* job_;
  Core core_;
  std::vector<PrunedDijkstra> searches_;
  std::vector<double> to_hub_;
  std::vector<HubTree> trees_;
  std::vector<Node> unranked_;
  std::size_t roots_taken_ = 0;
};

}  // namespace

void rank_core(CellGraph& cell_graph, Node count, const Job& job) {
  Ranker ranker(cell_graph, count, job);
  while (ranker.order().size() < count) {
    ranker.rank_more();
    // Each doubling of the ranked nodes takes about as long.
    job.report(std::log1p(static_cast<double>(ranker.order().size())) / std::log1p(count));
  }
  std::vector<Node> order(cell_graph.edges.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::copy(ranker.order(), order.begin());
  std::move(ranker).finish();
  renumber(cell_graph, order);
}

}  // namespace gridpath::hub::cells
