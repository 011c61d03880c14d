#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "grid/regions.hpp"

namespace gridpath {

/// The regions of a map that changes. A cell that opens joins those around it at once. One that
/// closes may split a region, which only a count of the whole map can tell; that waits until
/// searches have done as much work as it takes, and may be spread over many calls and updates.
/// Searches may share it, but not with an update.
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
  [[nodiscard]] bool may_have_split() const { return closings_counted_ != closings_; }
  /// The number of updates so far that have closed a cell.
  [[nodiscard]] std::uint64_t closings() const { return closings_; }
  /// Works at ending the doubt about the first so many closings, and returns whether it is ended.
  bool settle(std::uint64_t closings, Upkeep& upkeep) const;
  /// The expansions after which a search should have it settled, at a small share of their cost.
  [[nodiscard]] std::uint64_t patience() const;
  /// Of a search that found no path.
  void note_waste(std::uint64_t expanded, Upkeep& upkeep) const;

  [[nodiscard]] std::size_t bytes() const;

 private:
  [[nodiscard]] bool are_joined(Point a, Point b) const;
  [[nodiscard]] std::uint32_t root_of(Point cell) const;
  void join_opened(std::span<const Point> flipped) const;
  /// Starts a count unless one is under way, and returns whether it has ended.
  bool count_on(Upkeep& upkeep) const;
  void count_afresh();

  const MoveGraph* graph_;
  /// Until the first update nothing below changes, and queries need no lock.
  bool is_edited_ = false;
  bool is_dropped_ = false;
  mutable std::mutex mutex_;
  mutable Regions counted_;
  /// The numbers of cells that have opened since the count, and the sets that numbers have joined.
  mutable std::unordered_map<CellIndex, std::uint32_t> opened_;
  mutable std::vector<std::uint32_t> parents_;
  std::uint64_t closings_ = 0;
  mutable std::atomic<std::uint64_t> closings_counted_ = 0;
  /// The count that is under way, the closings before it began, and the cells flipped since.
  mutable std::optional<RegionCount> count_;
  mutable std::uint64_t closings_before_count_ = 0;
  mutable std::vector<Point> flipped_in_count_;
  mutable std::atomic<std::size_t> wasted_ = 0;
};

}  // namespace gridpath
