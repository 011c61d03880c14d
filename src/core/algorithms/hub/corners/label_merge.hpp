#pragma once

#include <array>
#include <span>
#include <vector>

#include "algorithms/hub/corners/anchor.hpp"
#include "algorithms/hub/corners/tables.hpp"

namespace gridpath::hub {

/// The shortest route between the two ends of a query through a hub that both know.
struct Meeting {
  struct Side {
    std::uint32_t anchor = 0;
    /// The place of the hub's key in that anchor's label.
    std::uint32_t key = 0;
  };

  static constexpr Length none = Length{1} << 63;

  /// `none` or more if there is no such hub.
  Length length = none;
  std::array<Side, 2> sides;
};

/// One thread's scratch memory for merging labels.
struct MergeSpace {
  /// All the labels of one end in a row, with the anchors' distances added.
  struct Row {
    std::vector<Key> keys;
    /// Where each anchor's keys begin.
    std::vector<std::uint32_t> starts;
    std::size_t size = 0;
  };

  explicit MergeSpace(const Tables& tables) : best_by_hub(tables.node_count, Meeting::none) {}

  std::array<Row, 2> rows;
  /// Between merges, all `Meeting::none`.
  std::vector<Key> best_by_hub;
};

/// The work is the sum of the two ends' label sizes, not a product of their anchors.
[[nodiscard]] Meeting merge_labels(const Tables& tables,
                                   const std::array<std::span<const Anchor>, 2>& anchors,
                                   MergeSpace& space);

}  // namespace gridpath::hub
