#include <algorithm>

#include "algorithms/hub/corners/build.hpp"
#include "support/sort.hpp"

namespace gridpath::hub::corners {
namespace {

/// At most this many corners are labelled at once, which bounds the work that is wasted when the
/// limit on entries is reached.
constexpr Node largest_batch = 4096;

/// Computes the hub label of one corner at a time. Each thread has its own.
class Labeller {
 public:
  Labeller(const Hierarchy& hierarchy, const std::vector<Label>& labels)
      : hierarchy_(&hierarchy),
        labels_(&labels),
        metric_(hierarchy.metric),
        best_(hierarchy.points.size(), unreached) {}

  /// Returns the label of `node`. The corners of all later rounds of contraction must have their
  /// labels.
  Label label_of(Node node) {
    const Arcs& arcs = hierarchy_->upward[node];
    for (std::uint32_t place = 0; place < arcs.size(); ++place) {
      inherit(arcs[place], place);
    }
    sort_range(hubs_);
    kept_.clear();
    for (const Node hub : hubs_) {
      if (!is_covered(hub)) {
        kept_.push_back(best_[hub]);
      }
    }
    kept_.push_back({.key = node});
    for (const Node hub : hubs_) {
      best_[hub] = unreached;
    }
    hubs_.clear();
    return kept_;
  }

 private:
  static constexpr LabelEntry unreached{.key = 2 * Metric::too_long};

  /// Offers each hub of the arc's head to the label being built. `place` is the arc's index at its
  /// corner. On a tie the higher-ranked head wins, which keeps paths to few arcs.
  void inherit(const Arc& arc, std::uint32_t place) {
    for (const LabelEntry& entry : (*labels_)[arc.head]) {
      LabelEntry& best = best_[metric_.hub_of(entry.key)];
      const Key key = entry.key + arc.length;
      if (key < best.key) {
        if (best.key == unreached.key) {
          hubs_.push_back(metric_.hub_of(key));
        }
        best = {key, place, arc.first_moves};
      } else if (key == best.key) {
        best.first_moves = best.first_moves | arc.first_moves;
      }
    }
  }

  /// True if the label being built does not need `hub`, because a path to it through a
  /// higher-ranked hub is as short.
  [[nodiscard]] bool is_covered(Node hub) const {
    const Label& label = (*labels_)[hub];
    const Key limit = best_[hub].key | metric_.hub_mask;
    return std::any_of(label.rbegin() + 1, label.rend(), [&](const LabelEntry& higher) {
      return best_[metric_.hub_of(higher.key)].key + higher.key <= limit;
    });
  }

  const Hierarchy* hierarchy_;
  const std::vector<Label>* labels_;
  Metric metric_;
  std::vector<LabelEntry> best_;
  std::vector<Node> hubs_;
  Label kept_;
};

}  // namespace

std::vector<Label> make_labels(const Hierarchy& hierarchy, std::size_t max_entries,
                               const Job& job) {
  std::vector<Label> labels;
  std::vector<Labeller> labellers(job.worker_count(), Labeller(hierarchy, labels));
  std::size_t entries = 0;
  while (labels.size() < hierarchy.points.size()) {
    const auto first = static_cast<Node>(labels.size());
    labels.resize(
        std::min(first + largest_batch, *std::ranges::upper_bound(hierarchy.round_ends, first)));
    job.parallel_for(labels.size() - first, [&](std::size_t item, std::size_t worker) {
      labels[first + item] = labellers[worker].label_of(first + item);
    });
    for (Node node = first; node < labels.size(); ++node) {
      entries += labels[node].size();
      if (entries > max_entries) {
        labels.resize(node);
        return labels;
      }
    }
    job.report(
        std::max(static_cast<double>(labels.size()) / static_cast<double>(hierarchy.points.size()),
                 static_cast<double>(entries) / static_cast<double>(max_entries)));
  }
  return labels;
}

}  // namespace gridpath::hub::corners
