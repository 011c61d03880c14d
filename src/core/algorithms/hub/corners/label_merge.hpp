#pragma once

#include <array>
#include <span>
#include <vector>

#include "algorithms/hub/corners/query_end.hpp"
#include "algorithms/hub/corners/tables.hpp"

namespace gridpath::hub::corners {

/// The meeting node is the hub, in the labels of both ends of a query, that gives the shortest
/// path.
struct MeetingNode {
  struct Side {
    std::uint32_t access = 0;
    /// This is the index in `Tables::labels` of the hub's key in the access node's label.
    std::uint32_t key = 0;
  };

  static constexpr Length none = Length{1} << 63;

  /// The length of the path is `none` or more if the ends share no hub.
  Length length = none;
  std::array<Side, 2> sides;
};

/// This is one thread's scratch memory for merging labels.
struct MergeSpace {
  /// A row holds all the labels of one end of a query, with each access node's distance added.
  struct Row {
    std::vector<Key> keys;
    /// This holds the index in `keys` at which each access node's keys begin.
    std::vector<std::uint32_t> starts;
    std::size_t size = 0;
  };

  explicit MergeSpace(const Tables& tables) : best_by_hub(tables.node_count, MeetingNode::none) {}

  std::array<Row, 2> rows;
  /// This holds the shorter row's least key for each hub. Between merges, every entry is
  /// `MeetingNode::none`.
  std::vector<Key> best_by_hub;
};

/// Returns the best hub that the labels of the two ends' access nodes share. The time is linear in
/// the labels' total size, and does not grow with the pairs of access nodes.
[[nodiscard]] MeetingNode merge_labels(
    const Tables& tables, const std::array<std::span<const AccessNode>, 2>& access_nodes,
    MergeSpace& space);

}  // namespace gridpath::hub::corners
