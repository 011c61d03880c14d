#pragma once

#include <array>
#include <span>
#include <vector>

#include "algorithms/hub/corners/query_end.hpp"
#include "algorithms/hub/corners/tables.hpp"

namespace gridpath::hub::corners {

/// Describes the hub through which the path from a query's start to its goal is shortest.
struct MeetingNode {
  struct Side {
    std::uint32_t access = 0;
    /// This is the index in `Tables::labels` of the hub's entry in the label of corner `access`.
    std::uint32_t key = 0;
  };

  static constexpr Length none = Length{1} << 63;

  /// This is the length of the path through the hub, or at least `none` if there is no shared hub.
  Length length = none;
  std::array<Side, 2> sides;
};

/// This is one thread's scratch memory for merging labels.
struct MergeSpace {
  /// A row joins the hub labels of all the corners that a query's start, or its goal, reaches. Each
  /// length in it is measured from that start or goal.
  struct Row {
    std::vector<Key> keys;
    /// This holds the index in `keys` at which each corner's label begins.
    std::vector<std::uint32_t> starts;
    std::size_t size = 0;
  };

  explicit MergeSpace(const Tables& tables) : best_by_hub(tables.node_count, MeetingNode::none) {}

  std::array<Row, 2> rows;
  /// For each hub, this holds its least entry in the shorter of `rows`. Between merges, every
  /// element is `MeetingNode::none`.
  std::vector<Key> best_by_hub;
};

/// Returns the hub on the shortest path, given the corners that the start and the goal reach as
/// `access_nodes`. The time is linear in the total size of those corners' labels.
[[nodiscard]] MeetingNode merge_labels(
    const Tables& tables, const std::array<std::span<const AccessNode>, 2>& access_nodes,
    MergeSpace& space);

}  // namespace gridpath::hub::corners
