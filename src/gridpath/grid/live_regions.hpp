#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>
#include <unordered_map>
#include <vector>

#include "gridpath/grid/regions.hpp"

namespace gridpath {

/// The regions of a map that changes. A cell that opens joins those around it at once. One that
/// closes may split a region, which only a count of the whole map can tell; that waits until
/// searches have done as much work as it takes. Searches may share it, but not with an update.
class LiveRegions {
 public:
  explicit LiveRegions(const MoveGraph& graph) : graph_(&graph), counted_(graph) {}

  /// After the graph has opened or closed these cells.
  void update(std::span<const Point> flipped);
  void refresh();
  /// From now on all cells may connect.
  void drop() { is_dropped_ = is_edited_ = true; }

  /// False only if it is certain that no path joins these cells.
  [[nodiscard]] bool may_connect(Point a, Point b) const {
    return is_edited_ ? are_joined(a, b) : counted_.connects(a, b);
  }
  /// Whether that may be true in vain.
  [[nodiscard]] bool may_have_split() const { return may_have_split_; }
  /// Ends that doubt.
  void settle() const;
  /// The expansions after which a search should have it settled, at a small share of their cost.
  [[nodiscard]] std::uint64_t patience() const;
  /// Of a search that found no path.
  void note_waste(std::uint64_t expanded) const;

  [[nodiscard]] std::size_t bytes() const;

 private:
  [[nodiscard]] bool are_joined(Point a, Point b) const;
  [[nodiscard]] std::uint32_t root_of(Point cell) const;
  void join_opened(std::span<const Point> flipped);
  void count_again() const;

  const MoveGraph* graph_;
  /// Until the first update nothing below changes, and queries need no lock.
  bool is_edited_ = false;
  bool is_dropped_ = false;
  mutable std::mutex mutex_;
  mutable Regions counted_;
  /// The numbers of cells that have opened since the count, and the sets that numbers have joined.
  mutable std::unordered_map<CellIndex, std::uint32_t> opened_;
  mutable std::vector<std::uint32_t> parents_;
  mutable std::atomic<bool> may_have_split_ = false;
  mutable std::atomic<std::size_t> wasted_ = 0;
};

}  // namespace gridpath
