#pragma once

#include <vector>

#include "algorithms/hub/corners/corner_graph.hpp"
#include "algorithms/hub/corners/tables.hpp"
#include "support/job.hpp"

// These are the steps that build the index from the corner graph, in the order in which they run.

namespace gridpath::hub::corners {

/// This is a contraction hierarchy (Geisberger et al., 2008) of the corners, which are numbered by
/// rank. Between any two corners, some shortest path first only rises in rank and then only falls.
struct Hierarchy {
  Metric metric;
  std::vector<PackedPoint> points;
  /// This holds each corner's arcs to corners of a higher rank, which is a lower number. They are
  /// sorted by their heads.
  std::vector<Arcs> upward;
  /// This holds the end of the range of ranks of each round of contraction, latest round first. No
  /// arc joins two corners of one round.
  std::vector<Node> round_ends;
  /// This holds each corner's rank, indexed by the corner's number in reading order.
  std::vector<Node> rank_of;
};

/// Contracts every corner. The result is the same on any number of threads.
[[nodiscard]] Hierarchy contract(CornerGraph graph, const Job& job);

/// An entry of a corner's label names a hub, and describes a shortest path to that hub.
struct LabelEntry {
  Key key;
  /// This is the index of the path's first arc among the corner's upward arcs. The arc's head has
  /// an entry for the same hub.
  std::uint32_t arc;
  /// These are some, but perhaps not all, of the first moves of shortest paths to the hub.
  DirectionSet first_moves;
};

/// A corner's label lists its hubs from the highest rank down, and ends with the corner itself.
using Label = std::vector<LabelEntry>;

[[nodiscard]] inline std::size_t count_entries(const std::vector<Label>& labels) {
  std::size_t entries = 0;
  for (const Label& label : labels) {
    entries += label.size();
  }
  return entries;
}

/// Returns hub labels (Abraham et al., 2012) for as many of the highest corners as `max_entries`
/// allows. Of the corners on the shortest paths between any two, the highest is in both their
/// labels.
[[nodiscard]] std::vector<Label> make_labels(const Hierarchy& hierarchy, std::size_t max_entries,
                                             const Job& job);

/// Each label entry adds this many bytes to the tables.
inline constexpr std::size_t bytes_per_entry = sizeof(Key) + sizeof(Hop);

/// A shortcut's turning points are stored only if it replaces at most a certain number of original
/// arcs. These are the values of that limit where memory is ample and where it is short.
inline constexpr std::uint32_t any_hops = ~std::uint32_t{0};
inline constexpr std::uint32_t few_hops = 2;

/// Returns an upper bound on the bytes of the tables, without labels and without the jump table.
[[nodiscard]] std::size_t bytes_without_labels(const Hierarchy& hierarchy, std::uint32_t most_hops);

/// Packs the index into the arrays that queries read. The labels get `label_bytes`, which must
/// suffice unless `jumps` is empty. Shortcuts over more than `most_hops` arcs are stored as halves.
[[nodiscard]] Tables pack_tables(JumpTable jumps, const Hierarchy& hierarchy,
                                 const std::vector<Label>& labels, std::size_t label_bytes,
                                 std::uint32_t most_hops, const Job& job);

}  // namespace gridpath::hub::corners
