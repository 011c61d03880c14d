#include "algorithms/hub/corners/hierarchy.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "algorithms/hub/corners/shortcut_finder.hpp"
#include "support/job.hpp"

namespace gridpath::hub {
namespace {

/// The corners that a witness search may expand for a guess.
constexpr int estimate_effort = 1;
/// Trying all pairs of neighbours takes the cube of their number, so a guess tries only so many.
constexpr std::size_t most_in_a_guess = 40;
/// A corner's priority is worked out again when one in so many of its neighbours has gone.
constexpr std::size_t stale_share = 4;
/// How much added arcs and added hops weigh against one level of depth.
constexpr double arc_weight = 4;
constexpr double hop_weight = 2;

/// The same for a real removal. Where corners have many arcs, few witnesses are long.
int removal_effort(std::size_t arcs) {
  return static_cast<int>(std::clamp<std::size_t>(1500 / (arcs + 1), 2, 30));
}

/// What decides when a corner is removed. Low priorities go first.
struct Standing {
  /// The shortcuts that removing it would add, against the arcs that it would take away.
  double growth = 0;
  /// The longest chain of removed corners below it.
  std::uint32_t depth = 0;
  std::uint32_t neighbours_lost = 0;
};

/// Removes corners in rounds. A round takes each corner whose priority is below its neighbours'.
class Contractor {
 public:
  Contractor(std::vector<Arcs>& arcs, const Job& job)
      : job_(&job),
        arcs_(&arcs),
        leaving_(arcs.size()),
        standings_(arcs.size()),
        remaining_(arcs.size()),
        finders_(job.worker_count(), ShortcutFinder(arcs, leaving_)) {
    std::iota(remaining_.begin(), remaining_.end(), 0);
    estimate(remaining_);
  }

  [[nodiscard]] std::size_t remaining() const { return remaining_.size(); }

  /// Returns the corners that it removed, which keep their arcs to those that remain.
  std::vector<Node> run_round() {
    std::vector<Node> tier = pick_tier();
    std::vector<std::vector<Shortcut>> shortcuts(tier.size());
    job_->share_out(tier.size(), [&](std::size_t item, std::size_t worker) {
      shortcuts[item] =
          finders_[worker].shortcuts_for(tier[item], removal_effort((*arcs_)[tier[item]].size()));
    });
    for (std::size_t item = 0; item < tier.size(); ++item) {
      job_->poll_at_times(item);
      detach(tier[item]);
      for (const Shortcut& shortcut : shortcuts[item]) {
        add(shortcut);
      }
    }
    std::erase_if(remaining_, [this](Node node) { return leaving_[node] != 0; });
    std::vector<Node> stale;
    std::ranges::copy_if(remaining_, std::back_inserter(stale), [this](Node node) {
      return standings_[node].neighbours_lost * stale_share > (*arcs_)[node].size();
    });
    estimate(stale);
    return tier;
  }

 private:
  /// Ties go by a scrambled number, or a row of equal corners would leave one at a time.
  [[nodiscard]] std::pair<double, Node> priority(Node node) const {
    return {standings_[node].growth + standings_[node].depth, node * 0x9e3779b1};
  }

  std::vector<Node> pick_tier() {
    std::vector<Node> tier;
    for (const Node node : remaining_) {
      const auto own = priority(node);
      if (std::ranges::all_of((*arcs_)[node],
                              [&](const Arc& arc) { return own < priority(arc.head); })) {
        tier.push_back(node);
        leaving_[node] = 1;
      }
    }
    return tier;
  }

  void estimate(const std::vector<Node>& nodes) {
    job_->share_out(nodes.size(), [&](std::size_t item, std::size_t worker) {
      const Node node = nodes[item];
      const std::size_t stride = 1 + ((*arcs_)[node].size() / most_in_a_guess);
      const auto scale = static_cast<double>(stride * stride);
      const std::vector<Shortcut>& added =
          finders_[worker].shortcuts_for(node, estimate_effort, stride);
      double hops_added = 0;
      double hops_removed = 1;
      for (const Shortcut& shortcut : added) {
        hops_added += scale * shortcut.arc.hops;
      }
      for (const Arc& arc : (*arcs_)[node]) {
        hops_removed += arc.hops;
      }
      const double arc_share = scale * static_cast<double>(added.size()) /
                               static_cast<double>((*arcs_)[node].size() + 1);
      standings_[node].growth = (arc_weight * arc_share) + (hop_weight * hops_added / hops_removed);
      standings_[node].neighbours_lost = 0;
    });
  }

  void detach(Node node) {
    for (const Arc& arc : (*arcs_)[node]) {
      Arcs& theirs = (*arcs_)[arc.head];
      *std::ranges::find(theirs, node, &Arc::head) = theirs.back();
      theirs.pop_back();
      Standing& standing = standings_[arc.head];
      standing.depth = std::max(standing.depth, standings_[node].depth + 1);
      ++standing.neighbours_lost;
    }
  }

  void add(const Shortcut& shortcut) {
    Arc back = shortcut.arc;
    back.head = shortcut.tail;
    std::swap(back.first_moves, back.first_moves_back);
    add_arc((*arcs_)[shortcut.tail], shortcut.arc);
    add_arc((*arcs_)[shortcut.arc.head], back);
  }

  static void add_arc(Arcs& arcs, const Arc& arc) {
    const auto old = std::ranges::find(arcs, arc.head, &Arc::head);
    if (old == arcs.end()) {
      arcs.push_back(arc);
    } else if (arc.length < old->length) {
      *old = arc;
    }
  }

  const Job* job_;
  std::vector<Arcs>* arcs_;
  std::vector<std::uint8_t> leaving_;
  std::vector<Standing> standings_;
  std::vector<Node> remaining_;
  std::vector<ShortcutFinder> finders_;
};

Hierarchy number_by_rank(CornerGraph graph, const std::vector<std::vector<Node>>& tiers) {
  Hierarchy hierarchy{.metric = graph.metric, .rank_of = std::vector<Node>(graph.points.size())};
  for (const std::vector<Node>& tier : tiers | std::views::reverse) {
    for (const Node node : tier) {
      hierarchy.rank_of[node] = static_cast<Node>(hierarchy.points.size());
      hierarchy.points.push_back(graph.points[node]);
      hierarchy.upward.push_back(std::move(graph.arcs[node]));
    }
    hierarchy.tier_ends.push_back(static_cast<Node>(hierarchy.points.size()));
  }
  for (Arcs& arcs : hierarchy.upward) {
    for (Arc& arc : arcs) {
      arc.head = hierarchy.rank_of[arc.head];
      arc.middle = arc.middle == Arc::direct ? Arc::direct : hierarchy.rank_of[arc.middle];
    }
    std::ranges::sort(arcs, {}, &Arc::head);
  }
  return hierarchy;
}

}  // namespace

Hierarchy contract(CornerGraph graph, const Job& job) {
  Contractor contractor(graph.arcs, job);
  std::vector<std::vector<Node>> tiers;
  while (contractor.remaining() > 0) {
    tiers.push_back(contractor.run_round());
    // The last corners have the most arcs, and take far the longest.
    job.report(1 - std::cbrt(static_cast<double>(contractor.remaining()) /
                             static_cast<double>(graph.points.size())));
  }
  return number_by_rank(std::move(graph), tiers);
}

}  // namespace gridpath::hub
