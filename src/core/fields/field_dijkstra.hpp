#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "fields/bit_parallel_bfs.hpp"
#include "fields/level_queue.hpp"
#include "grid/move_graph.hpp"
#include "support/overhead_budget.hpp"

namespace gridpath {

/// This runs Dijkstra's algorithm from any number of sources, a bucket at a time, to give every
/// cell a cost. It stores no parents and reads paths from the costs, so a field that was mended or
/// computed in parts has the same paths as one computed at once.
class FieldDijkstra {
 public:
  FieldDijkstra(const FieldDijkstra&) = delete;
  FieldDijkstra& operator=(const FieldDijkstra&) = delete;
  virtual ~FieldDijkstra() = default;

  /// Begins a field, which `advance` then computes. The sources must lie on the map.
  void start(Flow flow, std::span<const Point> sources, double max_cost);
  /// Computes a whole field, which may be quicker than `start` and `advance`.
  void complete(Flow flow, std::span<const Point> sources, double max_cost);
  /// Expands at most `budget` cells, and returns true once the field is complete. Clearing the last
  /// field and mending are paid from the `OverheadBudget`.
  bool advance(std::uint64_t budget) {
    OverheadBudget overhead(budget);
    return advance(budget, overhead);
  }
  bool advance(std::uint64_t budget, OverheadBudget& overhead);
  /// Works on the last reported change, and returns true once `note_change` may be called again.
  bool take_in_change(OverheadBudget& overhead) {
    return clear(overhead) && review_change(overhead);
  }
  /// Reports that an area of the graph has changed. `take_in_change` and `advance` do the work.
  virtual void note_change(Area /*changed*/) { start_again(); }
  /// Starts again on another graph of the same size and rules.
  void move_to(const MoveGraph& graph) {
    graph_ = &graph;
    start_again();
  }
  /// Returns the lowest cost that may be left over from an earlier field or map, or `wall` if none
  /// is.
  [[nodiscard]] double stale_from() const { return is_clearing_ ? 0 : least_stale_cost(); }

  [[nodiscard]] const MoveGraph& graph() const { return *graph_; }
  [[nodiscard]] std::span<const double> costs() const { return {costs_.data(), costs_.size()}; }
  /// Returns a bound below which all costs are final, as long as the map does not change.
  [[nodiscard]] double floor() const { return is_clearing_ ? 0 : queue_.floor(); }
  [[nodiscard]] std::uint64_t expanded() const { return expanded_; }

  /// Returns the step towards the nearest source for a unit whose last step was `heading`, or
  /// nothing if there is none. After the map has changed the step is still legal, and steps form no
  /// loop.
  [[nodiscard]] virtual std::optional<Direction> next_direction(
      CellIndex cell, std::optional<Direction> heading) const = 0;
  /// Follows `next_direction` from the cell, and calls `visit` with each cell and the step that
  /// leaves it, until `visit` returns false.
  template <class Visit>
  void trace_back(CellIndex cell, Visit visit) const {
    for (std::optional<Direction> next_step = next_direction(cell, {});
         visit(cell, next_step) && next_step; next_step = next_direction(cell, next_step)) {
      cell = graph_->neighbour(cell, *next_step);
    }
  }
  /// Returns the cell's first position in the list of sources, or nothing if it is not a source.
  [[nodiscard]] std::optional<std::size_t> source_at(CellIndex cell) const;

  /// Calls `visit` with each cell that has a cost, in no particular order.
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

  /// Returns the cost of a step of the search. Under `Flow::to` a unit takes the step backwards.
  [[nodiscard]] double cost_of_step(CellIndex from, Direction direction) const {
    return flow_ == Flow::from
               ? graph_->step_cost(from, direction)
               : graph_->step_cost(graph_->neighbour(from, direction), opposite(direction));
  }

  /// Records that the cell has got a cost, so that the next start clears only the blocks in use.
  void note_used(CellIndex cell) {
    if (is_used_[cell / block_size] == Use::no) [[unlikely]] {
      is_used_[cell / block_size] = Use::yes;
      used_blocks_.push_back(cell / block_size);
    }
  }

  /// Records that the costs will no longer be as `BitParallelBfs` left them.
  void note_costs_edited() { is_from_bfs_ = false; }
  /// Schedules the cell to get its `supported_cost` once the queue can take cheaper entries again.
  void lower_later(CellIndex cell) { to_lower_.push_back(cell); }

 private:
  static constexpr CellIndex block_size = 64;
  /// This is not a plain byte, because the compiler must assume that a byte's store changes
  /// anything.
  enum class Use : std::uint8_t { no, yes };

  /// Expands the entries that are not outdated, and returns their number.
  virtual std::size_t expand(std::span<FieldEntry> entries) = 0;
  /// Clears a subclass's own data for the cells from `first` up to but not including `end`.
  virtual void clear_cells(CellIndex /*first*/, CellIndex /*end*/) {}

  /// Checks the cells around the last change, and returns false if the upkeep runs out first.
  virtual bool review_change(OverheadBudget&) { return true; }
  /// Corrects the costs that a change has affected, and returns false if the upkeep runs out first.
  virtual bool mend(OverheadBudget&) { return true; }
  virtual void stop_mending() {}
  [[nodiscard]] virtual double least_stale_cost() const { return wall; }
  /// Returns the lowest cost that the cell's cheaper neighbours give it, or 0 for an open source.
  [[nodiscard]] virtual double supported_cost(CellIndex) const { return wall; }

  void set_sources(Flow flow, std::span<const Point> sources, double max_cost);
  void start_again();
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
  std::vector<Use> is_used_;
  std::vector<std::uint32_t> used_blocks_;
  LevelQueue queue_;
  /// These entries were taken from the queue and have yet to be expanded.
  std::span<FieldEntry> page_;
  bool is_clearing_ = false;
  std::size_t sources_seeded_ = 0;

  /// The queue takes no entry below its current cost. To add such entries after a change, it is
  /// emptied into `waiting_`, restarted and filled again, and this is the stage of that work.
  enum class Queueing : std::uint8_t { none, emptying, filling };
  Queueing queueing_ = Queueing::none;
  std::vector<FieldEntry> waiting_;
  std::deque<CellIndex> to_lower_;
  /// The queue is not refilled until this many cells have been expanded. Otherwise a map that
  /// changes before every call could keep the search from ever moving on.
  std::uint64_t requeue_at_ = 0;
  BitParallelBfs bfs_;
  /// True if the costs are as `bfs_` left them, so that its next run need not have them cleared.
  bool is_from_bfs_ = false;
  std::uint64_t expanded_ = 0;
};

}  // namespace gridpath
