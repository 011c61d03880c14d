#include "algorithms/hub/cells/sample.hpp"

#include <queue>
#include <utility>

namespace gridpath::cell_hub {
namespace {

/// With fewer of its paths left than this, a sample says too little about the rest.
constexpr double share_left = 0.5;

/// All trees in one array, from which the paths through a node can be cut.
class Forest {
 public:
  Forest(const std::vector<Tree>& trees, Node node_count)
      : first_twigs_(node_count, none), scores_(node_count) {
    for (const Tree& tree : trees) {
      add(tree);
    }
  }

  [[nodiscard]] std::size_t paths() const { return paths_; }
  [[nodiscard]] std::int64_t score(Node node) const { return scores_[node]; }

  void cut(Node node) {
    for (auto place = first_twigs_[node]; place != none; place = twigs_[place].next_of_node) {
      if (const std::uint32_t lost = twigs_[place].paths; lost > 0) {
        paths_ -= lost;
        for (auto above = twigs_[place].parent; above != none; above = twigs_[above].parent) {
          set_paths(twigs_[above], twigs_[above].paths - lost);
        }
        for (std::uint32_t below = place; below < twigs_[place].end;) {
          Twig& twig = twigs_[below];
          below = twig.paths == 0 ? twig.end : below + 1;
          set_paths(twig, 0);
        }
      }
    }
  }

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  /// Its descendants follow it, up to `end`.
  struct Twig {
    Node node;
    std::uint32_t parent;
    std::uint32_t end;
    std::uint32_t next_of_node;
    std::uint32_t paths;
    /// Whatever lies near a root is on many of its paths, so it gets credit for no more than there
    /// are nodes nearer still.
    std::uint32_t most_credit;
  };

  void add(const Tree& tree) {
    const std::vector<Tree::Branch>& branches = tree.branches;
    std::vector<std::uint32_t> sizes(branches.size(), 1);
    for (std::size_t place = branches.size() - 1; place > 0; --place) {
      sizes[branches[place].parent] += sizes[place];
    }
    std::vector<std::uint32_t> places(branches.size(), static_cast<std::uint32_t>(twigs_.size()));
    twigs_.resize(twigs_.size() + branches.size());
    for (std::uint32_t branch = 0; branch < branches.size(); ++branch) {
      const std::uint32_t parent = branch == 0 ? none : places[branches[branch].parent];
      if (parent != none) {
        places[branch] = twigs_[parent].end;
        twigs_[parent].end += sizes[branch];
      }
      const Node node = branches[branch].node;
      const std::uint32_t place = places[branch];
      twigs_[place] = {node, parent,    place + 1, std::exchange(first_twigs_[node], place),
                       0,    1 + branch};
      set_paths(twigs_[place], sizes[branch]);
    }
    paths_ += branches.size();
  }

  void set_paths(Twig& twig, std::uint32_t paths) {
    scores_[twig.node] += std::int64_t{std::min(paths, twig.most_credit)} -
                          std::int64_t{std::min(twig.paths, twig.most_credit)};
    twig.paths = paths;
  }

  std::vector<Twig> twigs_;
  std::vector<std::uint32_t> first_twigs_;
  std::vector<std::int64_t> scores_;
  std::size_t paths_ = 0;
};

}  // namespace

std::vector<Node> pick_hubs(const std::vector<Tree>& trees, Node node_count) {
  Forest forest(trees, node_count);
  const double enough = share_left * static_cast<double>(forest.paths());
  // Scores only fall, so a stale one is put right when it comes to the top.
  std::priority_queue<std::pair<std::int64_t, Node>> candidates;
  for (Node node = 0; node < node_count; ++node) {
    if (forest.score(node) > 0) {
      candidates.emplace(forest.score(node), node);
    }
  }
  std::vector<Node> hubs;
  while (static_cast<double>(forest.paths()) > enough) {
    const auto [score, node] = candidates.top();
    candidates.pop();
    if (score == forest.score(node)) {
      hubs.push_back(node);
      forest.cut(node);
    } else {
      candidates.emplace(forest.score(node), node);
    }
  }
  return hubs;
}

}  // namespace gridpath::cell_hub
