#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "fields/bit_parallel_bfs.hpp"
#include "fields/field_sweep.hpp"
#include "fields/level_queue.hpp"
#include "grid/move_graph.hpp"
#include "search/extra_arrivals.hpp"
#include "support/overhead_budget.hpp"

namespace gridpath {

/// This runs Dijkstra's algorithm from any number of sources to compute a field: a path cost for
/// every cell. It stores no parents and reads paths from the costs, so a field that was repaired
/// after a map change, or computed in parts, has the same paths as one computed at once. Only ties
/// among links that cost nothing may fall in another way.
class FieldDijkstra {
 public:
  FieldDijkstra(const FieldDijkstra&) = delete;
  FieldDijkstra& operator=(const FieldDijkstra&) = delete;
  virtual ~FieldDijkstra() = default;

  /// Begins a search, which `advance` runs, for the paths of at most `max_cost` that lead to or
  /// from (as `flow` says) the sources. The sources must lie on the map.
  void start(Flow flow, std::span<const Point> sources, double max_cost);
  /// Computes all cells' costs in one call, which is quicker than `start` and then `advance`.
  /// If a job is given, its threads help, and it may cancel the call.
  void complete(Flow flow, std::span<const Point> sources, double max_cost,
                const Job* job = nullptr);
  /// Expands at most `budget` cells, and returns true once all costs are final. Clearing old costs
  /// and repairing them after a map change count against a separate `OverheadBudget`.
  bool advance(std::uint64_t budget) {
    OverheadBudget overhead(budget);
    return advance(budget, overhead);
  }
  bool advance(std::uint64_t budget, OverheadBudget& overhead);
  /// Processes the last map change within the budget. Returns true once another may be reported.
  bool take_in_change(OverheadBudget& overhead) {
    return clear(overhead) && review_change(overhead);
  }
  /// Reports that an area of the graph has changed. `take_in_change` and `advance` do the work.
  virtual void note_change(Area /*changed*/) { start_again(); }
  /// Starts again on another graph of the same size and rules.
  void move_to(const MoveGraph& graph) {
    graph_ = &graph;
    extra_arrivals_ = ExtraArrivals(graph);
    start_again();
  }
  /// Returns the lowest stored cost that may be outdated, because it stems from an earlier search
  /// or map. Returns `wall` (infinity) if no cost is outdated.
  [[nodiscard]] double stale_from() const { return is_clearing_ ? 0 : least_stale_cost(); }

  [[nodiscard]] const MoveGraph& graph() const { return *graph_; }
  [[nodiscard]] std::span<const double> costs() const { return {costs_.data(), costs_.size()}; }
  /// Returns a bound below which all costs are final, as long as the map does not change.
  [[nodiscard]] double floor() const { return is_clearing_ ? 0 : queue_.floor(); }
  [[nodiscard]] std::uint64_t expanded() const { return expanded_; }

  /// Returns the step from `cell` towards the nearest source, if there is one, for a unit whose
  /// last step was `heading`. Even after a map change, the steps are legal and form no loop.
  [[nodiscard]] virtual std::optional<Step> next_step(Point cell,
                                                      std::optional<Direction> heading) const = 0;
  /// Follows `next_step` from the cell, and calls `visit` with each cell and the step that
  /// leaves it, until `visit` returns false.
  template <class Visit>
  void trace_back(Point cell, Visit visit) const {
    for (std::optional<Step> next = next_step(cell, {}); visit(cell, next) && next;
         next = next_step(cell, next->heading)) {
      cell = next->to;
    }
  }
  /// Returns the cell's first position in the list of sources, or nothing if it is not a source.
  [[nodiscard]] std::optional<std::size_t> source_at(CellIndex cell) const;

  template <class Visit>
  void for_each_reached(Visit visit) const {
    for (const std::uint32_t block : used_blocks_) {
      const auto [first, end] = cells_of(block);
      for (CellIndex cell = first; cell < end; ++cell) {
        if (costs_[cell] < wall) {
          visit(cell);
        }
      }
    }
  }

 protected:
  /// One call of `expand` gets at most this many entries.
  static constexpr std::size_t batch = LevelQueue::page_size;

  explicit FieldDijkstra(const MoveGraph& graph);

  [[nodiscard]] Flow flow() const { return flow_; }
  [[nodiscard]] double max_cost() const { return max_cost_; }
  [[nodiscard]] double* cost_table() { return costs_.data(); }
  LevelQueue& queue() { return queue_; }
  [[nodiscard]] ExtraArrivals& extra_arrivals() { return extra_arrivals_; }
  [[nodiscard]] const ExtraArrivals& extra_arrivals() const { return extra_arrivals_; }

  /// Returns the directions in which the search may leave the cell.
  [[nodiscard]] DirectionSet moves_onward(CellIndex cell) const {
    return graph_->moves_for(flow_)[cell];
  }
  /// Returns the directions of the neighbours from which the search may come to the cell.
  [[nodiscard]] DirectionSet moves_back(CellIndex cell) const {
    return graph_->moves_for(reversed(flow_))[cell];
  }

  /// Returns the cost of the search's step out of `from`. Paths towards the sources (`Flow::to`)
  /// run against the search, so for them it is the cost of the reverse step.
  [[nodiscard]] double cost_of_step(CellIndex from, Direction direction) const {
    return flow_ == Flow::from
               ? graph_->step_cost(from, direction)
               : graph_->step_cost(graph_->neighbour(from, direction), opposite(direction));
  }

  /// Marks the cell's block of the cost table as written, so that only such blocks need clearing.
  void note_used(CellIndex cell) {
    if (is_used_[cell / block_size] == Use::no) [[unlikely]] {
      is_used_[cell / block_size] = Use::yes;
      used_blocks_.push_back(cell / block_size);
    }
  }

  /// Records that the costs are being edited, so they must be cleared before `BitParallelBfs` runs.
  void note_costs_edited() { is_from_bfs_ = false; }
  /// Schedules the cell to get a lower cost from its neighbours when the queue is next rebuilt.
  void lower_later(CellIndex cell) { to_lower_.push_back(cell); }

 private:
  static constexpr CellIndex block_size = 64;
  /// This flag says whether a block of costs has been written. It is not a plain byte, because the
  /// compiler must assume that a store to a byte may alias anything.
  enum class Use : std::uint8_t { no, yes };

  /// Expands the queue entries whose cost has not since been beaten, and returns their number.
  virtual std::size_t expand(std::span<FieldEntry> entries) = 0;
  /// Clears a subclass's own data for the cells from `first` up to but not including `end`.
  virtual void clear_cells(CellIndex /*first*/, CellIndex /*end*/) {}

  /// Finds the cells whose costs the last map change affects. Returns false if the budget runs out.
  virtual bool review_change(OverheadBudget&) { return true; }
  /// Corrects the costs that a map change has affected. Returns false if the budget runs out first.
  virtual bool mend(OverheadBudget&) { return true; }
  virtual void stop_mending() {}
  [[nodiscard]] virtual double least_stale_cost() const { return wall; }
  /// Returns the cell's least path cost by way of a cheaper neighbour, or 0 for an open source.
  [[nodiscard]] virtual double supported_cost(CellIndex) const { return wall; }
  /// Reports that the cell is about to get its `supported_cost`.
  virtual void note_support(CellIndex) {}

  void set_sources(Flow flow, std::span<const Point> sources, double max_cost);
  void start_again();
  void complete_by_bfs(std::span<const Point> sources);
  /// Returns false if `FieldSweep` has given up, and has left costs that must be cleared.
  bool complete_by_sweeps(std::span<const Point> sources, const Job* job);
  void note_swept_tiles();
  bool clear(OverheadBudget& overhead);
  bool seed(OverheadBudget& overhead);
  bool take_waiting(OverheadBudget& overhead);
  bool requeue(OverheadBudget& overhead);
  [[nodiscard]] std::pair<CellIndex, CellIndex> cells_of(std::uint32_t block) const {
    return {block * block_size,
            std::min((block + 1) * block_size, static_cast<CellIndex>(costs_.size()))};
  }

  const MoveGraph* graph_;
  Flow flow_ = Flow::to;
  double max_cost_ = wall;
  /// This holds each source's cell and its position in the caller's list, sorted.
  std::vector<std::pair<CellIndex, std::size_t>> sources_;
  PageArray<double> costs_;
  ExtraArrivals extra_arrivals_;
  std::vector<Use> is_used_;
  std::vector<std::uint32_t> used_blocks_;
  LevelQueue queue_;
  /// These entries were taken from the queue and have yet to be expanded.
  std::span<FieldEntry> page_;
  bool is_clearing_ = false;
  std::size_t sources_seeded_ = 0;

  /// The queue accepts no entry cheaper than the last one taken. To add such entries after a map
  /// change, it is emptied, reset and filled again. This says which stage of that is under way.
  enum class Queueing : std::uint8_t { none, emptying, filling };
  Queueing queueing_ = Queueing::none;
  std::vector<FieldEntry> waiting_;
  std::deque<CellIndex> to_lower_;
  /// The queue is not rebuilt for a map change until the count of expanded cells reaches this.
  /// Otherwise a map that changes before every call could keep the search from ever moving on.
  std::uint64_t requeue_at_ = 0;
  FieldSweep sweep_;
  BitParallelBfs bfs_;
  /// True if the costs are unchanged since `bfs_` wrote them, so its next run needs no clearing.
  bool is_from_bfs_ = false;
  std::uint64_t expanded_ = 0;
};

}  // namespace gridpath
