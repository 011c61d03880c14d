#pragma once

#include <vector>

#include "algorithms/hub/corners/hierarchy.hpp"

namespace gridpath::hub {

/// A hub, and a shortest route to it.
struct LabelEntry {
  Key key;
  /// The place of the route's first arc among the corner's upward arcs. The arc's head has an
  /// entry for the same hub.
  std::uint32_t arc;
  /// Moves with which a shortest route can start. There may be more.
  DirectionSet first_moves;
};

/// In the order of the hubs, so the last entry is the corner itself.
using Label = std::vector<LabelEntry>;

[[nodiscard]] inline std::size_t count_entries(const std::vector<Label>& labels) {
  std::size_t entries = 0;
  for (const Label& label : labels) {
    entries += label.size();
  }
  return entries;
}

/// Hub labels (Abraham et al., 2012): of the corners on the shortest paths between any two, the
/// highest is in both their labels. Labels as many of the highest corners as `max_entries` allows.
[[nodiscard]] std::vector<Label> make_labels(const Hierarchy& hierarchy, std::size_t max_entries,
                                             const Job& job);

}  // namespace gridpath::hub
