#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "grid/move_graph.hpp"
#include "grid/point.hpp"
#include "support/overhead_budget.hpp"

namespace gridpath {

/// Numbers the connected parts of a map, so that an unreachable goal costs no search. A number is
/// kept for each run of free cells in a row, which takes far less memory than one for each cell.
/// Fences, steep slopes and the direction of steps are ignored, so a region may hold cells that no
/// path joins.
class Regions {
 public:
  explicit Regions(const MoveGraph& graph);

  [[nodiscard]] std::uint32_t count() const { return count_; }

  /// Returns the region of an open cell. Regions are numbered from 0 in reading order.
  [[nodiscard]] std::uint32_t of(Point point) const;

  /// True if two cells, which must both be open, lie in one region.
  [[nodiscard]] bool connects(Point a, Point b) const { return count_ == 1 || of(a) == of(b); }
  [[nodiscard]] std::vector<std::size_t> sizes(const MoveGraph& graph) const;

  [[nodiscard]] std::size_t bytes() const;

 private:
  friend class RegionCount;
  Regions() = default;

  /// Returns the number of the run of free cells that holds an open cell.
  [[nodiscard]] std::uint32_t run_of(Point point) const;

  /// For 64 cells of a row, marks where runs of free cells start, and counts all earlier runs.
  struct WordRuns {
    BitMatrix::Word starts;
    std::uint32_t runs_before;
  };

  std::size_t words_per_row_ = 0;
  std::vector<WordRuns> words_;
  std::vector<std::uint32_t> region_of_run_;
  std::uint32_t count_ = 0;
};

/// Builds `Regions` a few rows at a time. The map may change meanwhile: each row counts as it was
/// when it was read.
class RegionCount {
 public:
  /// Starts finding the graph's regions. `earlier` ones, if given, tell how much memory to reserve.
  explicit RegionCount(const MoveGraph& graph, const Regions* earlier = nullptr);

  /// Works until `overhead` is spent, and returns true once all regions are known.
  bool advance(OverheadBudget& overhead);
  [[nodiscard]] Regions finish() &&;

 private:
  /// Describes the free cells of a row from column `begin` up to, but not including, `end`.
  struct Run {
    int begin;
    int end;
    std::uint32_t id;
  };

  void add_row(std::span<const BitMatrix::Word> row);
  void find_runs(std::span<const BitMatrix::Word> row);
  void join_rows();
  /// Joins the row just read to the runs that its extra steps lead to, in it and in earlier rows.
  void join_by_extra_steps(OverheadBudget& overhead);
  void join(std::uint32_t run, std::uint32_t other_run);
  std::uint32_t root_of(std::uint32_t run);

  const MoveGraph* graph_;
  /// These are the regions being built. Until a run of free cells gets its region number, its entry
  /// in `region_of_run_` is its parent in a union-find, which is never a later run.
  Regions regions_;
  std::vector<Run> upper_;
  std::vector<Run> lower_;
  int rows_read_ = 0;
  /// Only where there are extra steps, this says which cells were open when their rows were read.
  std::vector<BitMatrix::Word> rows_as_read_;
  std::size_t runs_numbered_ = 0;
};

}  // namespace gridpath
