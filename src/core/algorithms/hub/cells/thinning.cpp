#include "algorithms/hub/cells/thinning.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

#include "algorithms/hub/cells/bypass.hpp"

namespace gridpath::cell_hub {
namespace {

/// Thinning ends when one node in so many is left.
constexpr std::size_t kept_share = 16;
/// A survey takes the cube of a node's links, so one with more stays.
constexpr std::size_t most_links = 48;
/// A node's priority is worked out again when one in so many of its neighbours has gone.
constexpr std::size_t stale_share = 4;
/// How much added links weigh against one level of depth.
constexpr float growth_weight = 6;

/// Breaks the ties in an area of one cost, where the coarser lattices of cells should stay longer.
float lattice_bonus(Point cell) {
  const int across = std::countr_zero(static_cast<unsigned>(cell.x | 64));
  const int down = std::countr_zero(static_cast<unsigned>(cell.y | 64));
  return static_cast<float>(across + down + std::min(across, down)) / 20;
}

/// What decides when a node is removed.
struct Standing {
  /// The shortcuts that removing it would add, against the links that it would take away.
  float growth = 0;
  /// The longest chain of removed nodes below it.
  std::uint16_t depth = 0;
  std::uint16_t neighbours_lost = 0;
};

/// From the head of one link of a removed node to the head of another.
struct Shortcut {
  std::uint8_t from;
  std::uint8_t to;
  bool there;
  bool back;
};

struct Removal {
  Links upward;
  std::vector<Shortcut> shortcuts;
};

template <class Visit>
void for_each_shortcut(const Bypass& bypass, std::size_t sides, Visit visit) {
  for (std::size_t from = 0; from < bypass.links().size(); ++from) {
    for (std::size_t to = 0; to < from; ++to) {
      const bool there = bypass.needs_shortcut(from, to);
      visit(Shortcut{static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to), there,
                     sides == 1 ? there : bypass.needs_shortcut(to, from)});
    }
  }
}

/// Removes nodes in rounds. A round takes nodes of low priority, of which no two are neighbours.
class Thinner {
 public:
  Thinner(Network& network, const Job& job)
      : job_(&job),
        network_(&network),
        leaving_(network.links.size()),
        standings_(network.links.size()),
        priorities_(network.links.size()),
        remaining_(network.links.size()) {
    std::iota(remaining_.begin(), remaining_.end(), 0);
    while (bypasses_.size() < job.worker_count()) {
      bypasses_.emplace_back(network, leaving_);
    }
  }

  [[nodiscard]] const std::vector<Node>& remaining() const { return remaining_; }

  /// Returns the nodes that it removed.
  std::vector<Node> run_round() {
    job_->share_out(remaining_.size(), [this](std::size_t item, std::size_t worker) {
      appraise(remaining_[item], bypasses_[worker]);
    });
    is_first_round_ = false;
    std::vector<Node> tier = pick_tier();
    std::vector<Removal> removals(tier.size());
    job_->share_out(tier.size(), [&](std::size_t item, std::size_t worker) {
      removals[item] = plan_removal(tier[item], bypasses_[worker]);
    });
    for (std::size_t item = 0; item < tier.size(); ++item) {
      job_->poll_at_times(item);
      remove(tier[item], removals[item]);
    }
    std::erase_if(remaining_, [this](Node node) { return leaving_[node] != 0; });
    return tier;
  }

 private:
  static constexpr std::uint64_t stays = ~std::uint64_t{0};

  /// Ties go by a scrambled number, or a row of equal nodes would leave one at a time.
  void appraise(Node node, Bypass& bypass) {
    const std::size_t links = network_->links[node].size();
    Standing& standing = standings_[node];
    if (links > most_links) {
      priorities_[node] = stays;
      return;
    }
    if (is_first_round_ || standing.neighbours_lost * stale_share > links) {
      bypass.survey(node);
      standing.growth = growth_of(bypass);
      standing.neighbours_lost = 0;
    }
    const float priority = (growth_weight * standing.growth) + static_cast<float>(standing.depth) +
                           lattice_bonus(network_->cells[node]);
    priorities_[node] =
        (std::uint64_t{std::bit_cast<std::uint32_t>(priority)} << 32) | (node * 0x9e3779b1);
  }

  [[nodiscard]] float growth_of(const Bypass& bypass) const {
    int added = 0;
    for_each_shortcut(bypass, network_->sides, [&](Shortcut shortcut) {
      added += static_cast<int>(shortcut.there) + static_cast<int>(shortcut.back);
    });
    return static_cast<float>(added) / static_cast<float>(2 * (bypass.links().size() + 1));
  }

  std::vector<Node> pick_tier() {
    job_->share_out(remaining_.size(), [this](std::size_t item, std::size_t) {
      const Node node = remaining_[item];
      const auto goes_later = [&](const Link& link) {
        return priorities_[node] < priorities_[link.head];
      };
      leaving_[node] = std::ranges::all_of(network_->links[node], goes_later) ? 1 : 0;
    });
    std::vector<Node> tier;
    std::ranges::copy_if(remaining_, std::back_inserter(tier),
                         [this](Node node) { return leaving_[node] != 0; });
    return tier;
  }

  [[nodiscard]] Removal plan_removal(Node node, Bypass& bypass) const {
    bypass.survey(node);
    Removal removal{.upward = Links(bypass.links().begin(), bypass.links().end())};
    for_each_shortcut(bypass, network_->sides, [&](Shortcut shortcut) {
      if (shortcut.there || shortcut.back) {
        removal.shortcuts.push_back(shortcut);
      }
    });
    return removal;
  }

  void remove(Node node, Removal& removal) {
    for (const Link& link : removal.upward) {
      Links& theirs = network_->links[link.head];
      *std::ranges::find(theirs, node, &Link::head) = theirs.back();
      theirs.pop_back();
      Standing& standing = standings_[link.head];
      standing.depth = std::max<std::uint16_t>(standing.depth, standings_[node].depth + 1);
      ++standing.neighbours_lost;
    }
    for (const Shortcut shortcut : removal.shortcuts) {
      const Link& from = removal.upward[shortcut.from];
      const Link link = joined(from, removal.upward[shortcut.to], shortcut);
      add_link(network_->links[from.head], link);
      add_link(network_->links[link.head], link.mirrored(from.head));
    }
    std::erase_if(removal.upward, std::mem_fn(&Link::is_closed));
    network_->links[node] = Links(removal.upward.begin(), removal.upward.end());
    removal = {};
  }

  Link joined(const Link& from, const Link& to, Shortcut shortcut) {
    const Link first = from.mirrored(0);
    Link link{{wall, wall}, {}, to.head};
    for (const Side side : {outward, inward}) {
      if (side == outward ? shortcut.there : shortcut.back) {
        link.costs[side] = first.costs[side] + to.costs[side];
        link.routes[side] = side < network_->sides
                                ? network_->routes.join(first.routes[side], to.routes[side])
                                : link.routes[outward];
      }
    }
    return link;
  }

  static void add_link(Links& links, const Link& link) {
    const auto old = std::ranges::find(links, link.head, &Link::head);
    if (old == links.end()) {
      links.push_back(link);
      return;
    }
    for (const Side side : {outward, inward}) {
      if (link.costs[side] < old->costs[side]) {
        old->costs[side] = link.costs[side];
        old->routes[side] = link.routes[side];
      }
    }
  }

  const Job* job_;
  Network* network_;
  std::vector<std::uint8_t> leaving_;
  std::vector<Standing> standings_;
  /// The lowest goes first.
  std::vector<std::uint64_t> priorities_;
  std::vector<Node> remaining_;
  std::vector<Bypass> bypasses_;
  bool is_first_round_ = true;
};

}  // namespace

Node thin_out(Network& network, const Job& job) {
  const std::size_t nodes = network.links.size();
  Thinner thinner(network, job);
  std::vector<Node> order;
  while (thinner.remaining().size() > nodes / kept_share) {
    const std::vector<Node> tier = thinner.run_round();
    order.insert(order.end(), tier.rbegin(), tier.rend());
    if (tier.size() <= thinner.remaining().size() / 200) {
      break;
    }
    job.report(static_cast<double>(order.size()) / static_cast<double>(nodes));
  }
  order.insert(order.end(), thinner.remaining().rbegin(), thinner.remaining().rend());
  std::ranges::reverse(order);
  const auto left = static_cast<Node>(thinner.remaining().size());
  renumber(network, order);
  return left;
}

}  // namespace gridpath::cell_hub
