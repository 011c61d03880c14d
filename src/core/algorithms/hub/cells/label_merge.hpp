#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "algorithms/hub/cells/upward_search.hpp"
#include "support/platform.hpp"
#include "support/sort.hpp"

namespace gridpath::hub::cells {

/// The meeting node is the highest-ranked node on the cheapest path from a query's start to goal.
struct MeetingNode {
  double cost = wall;
  Node hub = 0;
  /// For the searches up the hierarchy from the start and from the goal, this is the last node that
  /// each found on the path: the meeting node itself, or a node whose hub label contains it.
  std::array<const UpwardSearch::ReachedNode*, 2> reached{};
};

/// Finds the best hub that is shared by the labels reached from a query's start and from its goal,
/// in time that is linear in the labels' total size.
class LabelMerger {
 public:
  explicit LabelMerger(const Tables& tables)
      : tables_(&tables), best_(tables.labelled, {wall, wall}) {}

  [[nodiscard]] MeetingNode best_hub(std::array<UpwardSearch, 2>& searches) {
    for (const Side side : {forward, backward}) {
      const std::span reached = searches[side].reached();
      sort_range(searches[side].access_nodes(), std::greater(),
                 [&](std::uint32_t entry) { return reached[entry].node; });
      for (const std::uint32_t entry : searches[side].access_nodes()) {
        const Key* const keys = tables_->label_of(reached[entry].node, side).data();
        prefetch(keys);
        prefetch(keys + 8);
      }
    }
    meeting_ = {};
    entries_read_ = 0;
    scatter<forward>(searches[forward]);
    scatter<backward>(searches[backward]);

    const Key mask = tables_->hub_mask;
    const Key hub = meeting_.hub;
    std::array<double, 2>* const best = best_.data();
    double least = wall;
    for (const Side side : {forward, backward}) {
      for (const UpwardSearch::ReachedNode* const entry : scattered_[side]) {
        entries_read_ += tables_->label_of(entry->node, side).size();
        for (const Key key : tables_->label_of(entry->node, side)) {
          best[key & mask][side] = wall;
          if ((key & mask) == hub && side == forward &&
              entry->cost + cost_in(key & ~mask) < least) {
            least = entry->cost + cost_in(key & ~mask);
            meeting_.reached[forward] = entry;
          }
        }
      }
    }
    return meeting_;
  }

  [[nodiscard]] std::size_t entries_read() const { return entries_read_; }

 private:
  /// Records in `best_` the cost to each hub in the labels that `search` reached from one end of
  /// the query. It goes up in rank, and skips a node that an earlier label reaches as cheaply.
  template <Side Own>
  void scatter(UpwardSearch& search) {
    const Key mask = tables_->hub_mask;
    std::array<double, 2>* const best = best_.data();
    scattered_[Own].clear();
    for (const std::uint32_t access : search.access_nodes()) {
      const UpwardSearch::ReachedNode& entry = search.reached()[access];
      const double to_access = entry.cost;
      if (costs_no_more(best[entry.node][Own], to_access)) {
        continue;
      }
      scattered_[Own].push_back(&entry);
      double least = meeting_.cost;
      for (const Key key : tables_->label_of(entry.node, Own)) {
        std::array<double, 2>& known = best[key & mask];
        const double cost = to_access + cost_in(key & ~mask);
        known[Own] = std::min(cost, known[Own]);
        if (Own == backward && cost + known[forward] < least) [[unlikely]] {
          least = cost + known[forward];
          meeting_ = {least, static_cast<Node>(key & mask), {nullptr, &entry}};
        }
      }
    }
  }

  const Tables* tables_;
  /// For each hub, these are the least costs from the start and to the goal; `wall` between merges.
  std::vector<std::array<double, 2>> best_;
  /// For the start and for the goal, this lists the nodes whose hub labels the merge has read.
  std::array<std::vector<const UpwardSearch::ReachedNode*>, 2> scattered_;
  MeetingNode meeting_;
  std::size_t entries_read_ = 0;
};

}  // namespace gridpath::hub::cells
