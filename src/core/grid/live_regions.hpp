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
/// at once. A cell that closes may split a region, which only a count of the whole map can tell.
/// That count waits until searches have done as much work as it takes, and may be spread over many
/// calls. Searches may use this object at the same time as each other, but not as an update.
class LiveRegions {
 public:
  explicit LiveRegions(const MoveGraph& graph) : graph_(&graph), counted_(graph) {}

  /// Takes note of cells that the graph has just opened or closed.
  void update(std::span<const Point> flipped);
  void refresh();
  /// Stops keeping regions, so that `may_connect` is true for any two open cells from now on.
  void drop() { is_dropped_ = is_edited_ = true; }

  /// Returns false only if it is certain that no path joins these cells.
  [[nodiscard]] bool may_connect(Point a, Point b) const {
    return is_edited_ ? are_joined(a, b) : counted_.connects(a, b);
  }
  /// True if a cell has closed since the last count, so `may_connect` may give a false yes.
  [[nodiscard]] bool may_have_split() const { return closings_counted_ != closings_; }
  /// Returns the number of updates so far that have closed a cell.
  [[nodiscard]] std::uint64_t closings() const { return closings_; }
  /// Counts regions within the budget. Returns true once a finished count has seen the first
  /// `closings` updates that closed a cell.
  bool recount(std::uint64_t closings, OverheadBudget& overhead) const;
  /// Returns the number of expansions after which a search should ask for a recount, which then
  /// takes a small share of the search's time.
  [[nodiscard]] std::uint64_t expansions_before_recount() const;
  /// Records the expansions of a search that found no path, and recounts once they add up to
  /// enough.
  void note_failed_search(std::uint64_t expanded, OverheadBudget& overhead) const;

  [[nodiscard]] std::size_t bytes() const;

 private:
  [[nodiscard]] bool are_joined(Point a, Point b) const;
  [[nodiscard]] std::uint32_t root_of(Point cell) const;
  void join_opened(std::span<const Point> flipped) const;
  /// Starts or continues a count of the regions, and returns true if the count has ended.
  bool continue_count(OverheadBudget& overhead) const;
  void count_afresh();

  const MoveGraph* graph_;
  /// True after an update. Until then the regions do not change, and queries need no lock.
  bool is_edited_ = false;
  bool is_dropped_ = false;
  mutable std::mutex mutex_;
  mutable Regions counted_;
  /// Each cell that has opened since the count has a new region number in `opened_`. `parents_` is
  /// a union-find over all region numbers.
  mutable std::unordered_map<CellIndex, std::uint32_t> opened_;
  mutable std::vector<std::uint32_t> parents_;
  std::uint64_t closings_ = 0;
  mutable std::atomic<std::uint64_t> closings_counted_ = 0;
  /// These hold the count in progress, the closings before it began, and the cells changed since.
  mutable std::optional<RegionCount> count_;
  mutable std::uint64_t closings_before_count_ = 0;
  mutable std::vector<Point> flipped_in_count_;
  mutable std::atomic<std::size_t> wasted_ = 0;
};

}  // namespace gridpath
