#include "algorithms/hub/cells/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "algorithms/hub/cells/crown.hpp"
#include "algorithms/hub/cells/sample.hpp"
#include "algorithms/hub/cells/upward_links.hpp"

namespace gridpath::cell_hub {
namespace {

/// A sample looks at each node about so often.
constexpr std::size_t sample_work = 12;
/// Hubs that are labelled at once cannot prune each other's trees, so they are at most one for so
/// many that are ranked.
constexpr std::size_t batch_share = 16;

class Ranker {
 public:
  Ranker(Network& network, Node count, const Job& job)
      : network_(&network),
        job_(&job),
        crown_(network, count),
        growers_(job.worker_count(), TreeGrower(crown_)),
        to_hub_(count, wall),
        waiting_(count) {
    std::iota(waiting_.begin(), waiting_.end(), 0);
  }

  [[nodiscard]] const std::vector<Node>& order() const { return crown_.order; }

  void rank_more() {
    const std::vector<Node> hubs = pick_hubs(sample(), crown_.size());
    for (std::span rest(hubs); !rest.empty();) {
      const auto batch = rest.first(std::min(rest.size(), 1 + (order().size() / batch_share)));
      rank(batch);
      rest = rest.subspan(batch.size());
    }
    std::erase_if(waiting_, [this](Node node) { return crown_.ranks[node] != Crown::unranked; });
  }

  void finish() && {
    crown_.views.clear();
    link_upward(*network_, crown_.ranks, trees_, *job_);
  }

 private:
  /// The roots follow the golden ratio, which spreads them evenly however many there are.
  std::vector<Tree> sample() {
    std::vector<Tree> trees;
    const std::size_t budget = sample_work * crown_.size();
    for (std::size_t work = 0; work < budget && trees.size() < 2 * waiting_.size();) {
      const std::size_t first = trees.size();
      const std::size_t affordable =
          first == 0 ? sample_work : 1 + ((budget - work) * first / work);
      trees.resize(first + std::min({affordable, sample_work + (8 * first), waiting_.size()}));
      job_->share_out(trees.size() - first, [&](std::size_t item, std::size_t worker) {
        const auto turn = static_cast<std::uint32_t>(roots_taken_ + item);
        const Node root = waiting_[(std::uint64_t{turn * 0x9e3779b1} * waiting_.size()) >> 32];
        trees[first + item] = growers_[worker].grow(root, turn % network_->sides);
      });
      roots_taken_ += trees.size() - first;
      for (const Tree& tree : std::span(trees).subspan(first)) {
        work += tree.work;
      }
    }
    return trees;
  }

  void rank(std::span<const Node> hubs) {
    const std::size_t sides = network_->sides;
    std::vector<Tree> trees(hubs.size() * sides);
    job_->share_out(trees.size(), [&](std::size_t item, std::size_t worker) {
      trees[item] = growers_[worker].grow(hubs[item / sides], item % sides);
    });
    const auto first_rank = static_cast<std::uint32_t>(order().size());
    for (std::size_t item = 0; item < hubs.size(); ++item) {
      for (Side side = 0; side < sides; ++side) {
        prune(trees[(item * sides) + side], side, first_rank);
      }
      crown_.ranks[hubs[item]] = static_cast<std::uint32_t>(order().size());
      crown_.order.push_back(hubs[item]);
      for (Side side = 0; side < sides; ++side) {
        label(trees[(item * sides) + side], side);
      }
    }
  }

  /// Takes out what the hubs from `first_rank` on have covered since the tree was grown.
  void prune(Tree& tree, Side side, std::uint32_t first_rank) {
    const auto is_new = [&](const Crown::Reach& hub) { return hub.to >= first_rank; };
    const auto& own = crown_.views[side].labels[tree.branches[0].node];
    if (own.empty() || !is_new(own.back())) {
      return;
    }
    for (const Crown::Reach& hub : own) {
      to_hub_[hub.to] = hub.cost;
    }
    std::vector<std::uint32_t> places(tree.branches.size(), Crown::unranked);
    places[0] = 0;
    std::uint32_t kept = 1;
    for (std::size_t place = 1; place < places.size(); ++place) {
      const auto [cost, node, parent] = tree.branches[place];
      const auto& theirs = crown_.views[crown_.other(side)].labels[node];
      bool is_covered = places[parent] == Crown::unranked;
      for (auto hub = theirs.rbegin(); !is_covered && hub != theirs.rend() && is_new(*hub); ++hub) {
        is_covered = is_no_dearer(to_hub_[hub->to] + hub->cost, cost);
      }
      if (!is_covered) {
        places[place] = kept;
        tree.branches[kept++] = {cost, node, places[parent]};
      }
    }
    tree.branches.resize(kept);
    for (const Crown::Reach& hub : own) {
      to_hub_[hub.to] = wall;
    }
  }

  void label(const Tree& tree, Side side) {
    const std::uint32_t rank = crown_.ranks[tree.branches[0].node];
    KeptTree& kept = trees_.emplace_back(KeptTree{crown_.other(side)});
    kept.branches.reserve(tree.branches.size());
    for (const Tree::Branch& branch : tree.branches) {
      crown_.views[kept.side].labels[branch.node].push_back({branch.cost, rank});
      kept.branches.push_back({branch.node, branch.parent});
    }
  }

  Network* network_;
  const Job* job_;
  Crown crown_;
  std::vector<TreeGrower> growers_;
  std::vector<double> to_hub_;
  std::vector<KeptTree> trees_;
  std::vector<Node> waiting_;
  std::size_t roots_taken_ = 0;
};

}  // namespace

void rank_crown(Network& network, Node count, const Job& job) {
  Ranker ranker(network, count, job);
  while (ranker.order().size() < count) {
    ranker.rank_more();
    // Each doubling of the ranked nodes takes about as long.
    job.report(std::log1p(static_cast<double>(ranker.order().size())) / std::log1p(count));
  }
  std::vector<Node> order(network.links.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::copy(ranker.order(), order.begin());
  std::move(ranker).finish();
  renumber(network, order);
}

}  // namespace gridpath::cell_hub
