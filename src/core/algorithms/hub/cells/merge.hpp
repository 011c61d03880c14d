#pragma once

#include <array>
#include <vector>

#include "algorithms/hub/cells/ascent.hpp"

namespace gridpath::cell_hub {

/// Where the cheapest route between the ends of a query has its highest node.
struct Summit {
  double cost = wall;
  Node hub = 0;
  /// By side: the hub's own stop, or an anchor that has it in its label.
  std::array<const Ascent::Stop*, 2> stops{};
};

/// Merges the labels of both ends' anchors, in time that is the sum of their sizes.
class Merger {
 public:
  explicit Merger(const Tables& tables);

  [[nodiscard]] Summit best_hub(std::array<Ascent, 2>& ascents);
  /// The label entries that the last merge read.
  [[nodiscard]] std::size_t entries_read() const { return entries_read_; }

 private:
  template <Side Own>
  void spread(Ascent& ascent);

  const Tables* tables_;
  /// For each hub and side, the least cost that is known. Between merges, all `wall`.
  std::vector<std::array<double, 2>> best_;
  /// By side, the anchors whose labels were spread.
  std::array<std::vector<const Ascent::Stop*>, 2> spread_;
  Summit summit_;
  std::size_t entries_read_ = 0;
};

}  // namespace gridpath::cell_hub
