#pragma once

#include <vector>

#include "algorithms/hub/corners/corner_graph.hpp"
#include "support/job.hpp"

namespace gridpath::hub {

/// A contraction hierarchy (Geisberger et al., 2008) of the corners, which are numbered by rank.
/// Between any two, some shortest path only climbs and then only descends.
struct Hierarchy {
  Metric metric;
  std::vector<PackedPoint> points;
  /// To corners of a higher rank, which is a lower number, in the order of their heads.
  std::vector<Arcs> upward;
  /// Where each tier ends. No arc joins two corners of one tier.
  std::vector<Node> tier_ends;
  /// By the corner's number in reading order.
  std::vector<Node> rank_of;
};

/// Runs on all cores, and gives the same result on any number of them.
[[nodiscard]] Hierarchy contract(CornerGraph graph, const Job& job);

}  // namespace gridpath::hub
