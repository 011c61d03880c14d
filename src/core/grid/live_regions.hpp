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

/// Keeps the connected regions of a map that changes. A cell that opens joins the regions around it
/// at once. A new wall may split a region, which only recomputing all regions (a count) can tell.
/// That waits until searches have done as much work as it takes, and may be spread over many calls.
/// Searches may use this object at the same time as each other, but not during an update.
class LiveRegions {
 public:
  explicit LiveRegions(const MoveGraph& graph) : graph_(&graph), counted_(graph) {}

  /// Updates the regions for the `flipped` cells, which have just become open or blocked, or may
  /// have new links.
  void update(std::span<const Point> flipped);
  void refresh();
  /// Stops keeping regions, so that `may_connect` is true for any two open cells from now on.
  void drop() { is_dropped_ = is_edited_ = true; }

  /// Returns false only if it is certain that no path joins these cells.
  [[nodiscard]] bool may_connect(Point a, Point b) const {
    return is_edited_ ? are_joined(a, b) : counted_.connects(a, b);
  }
  /// True if a wall was added since the regions were found, so `may_connect` may be wrongly true.
  [[nodiscard]] bool may_have_split() const { return closings_counted_ != closings_; }
  /// Returns how many calls of `update` so far have blocked at least one cell.
  [[nodiscard]] std::uint64_t closings() const { return closings_; }
  /// Recomputes the regions until `overhead` is spent. Returns true once they reflect all walls
  /// that had been added when `closings()` had the value `closings`.
  bool recount(std::uint64_t closings, OverheadBudget& overhead) const;
  /// Returns after how many expansions a search should call `recount`, which is then cheap beside
  /// it.
  [[nodiscard]] std::uint64_t expansions_before_recount() const;
  /// Adds up failed searches' expansions, and calls `recount` once they have cost as much as it
  /// does.
  void note_failed_search(std::uint64_t expanded, OverheadBudget& overhead) const;

  [[nodiscard]] std::size_t bytes() const;

 private:
  [[nodiscard]] bool are_joined(Point a, Point b) const;
  [[nodiscard]] std::uint32_t root_of(Point cell) const;
  void join_opened(std::span<const Point> flipped) const;
  /// Starts or continues recomputing the regions, and returns true if that has finished.
  bool continue_count(OverheadBudget& overhead) const;
  void count_afresh();

  const MoveGraph* graph_;
  /// True after an update. Until then the regions do not change, and queries need no lock.
  bool is_edited_ = false;
  bool is_dropped_ = false;
  mutable std::mutex mutex_;
  mutable Regions counted_;
  /// `opened_` gives a new region number to each cell that has opened since the regions were
  /// computed. `parents_` is a union-find over all region numbers.
  mutable std::unordered_map<CellIndex, std::uint32_t> opened_;
  mutable std::vector<std::uint32_t> parents_;
  std::uint64_t closings_ = 0;
  mutable std::atomic<std::uint64_t> closings_counted_ = 0;
  /// These hold an unfinished recomputation, `closings_` at its start, and the cells changed since.
  mutable std::optional<RegionCount> count_;
  mutable std::uint64_t closings_before_count_ = 0;
  mutable std::vector<Point> flipped_in_count_;
  mutable std::atomic<std::size_t> wasted_ = 0;
};

}  // namespace gridpath
