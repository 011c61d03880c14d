#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "fields/level_queue.hpp"
#include "fields/tile_wave.hpp"
#include "grid/move_graph.hpp"
#include "support/upkeep.hpp"

namespace gridpath {

/// Dijkstra's algorithm from any number of sources, a bucket at a time. It stores only costs, from
/// which the ways back are read. So a field is the same however it was come by.
class Flood {
 public:
  Flood(const Flood&) = delete;
  Flood& operator=(const Flood&) = delete;
  virtual ~Flood() = default;

  /// The sources must lie on the map.
  void start(Flow flow, std::span<const Point> sources, double max_cost);
  /// The same and all that follows, which may be quicker in one.
  void complete(Flow flow, std::span<const Point> sources, double max_cost);
  /// Returns whether it is done. Clearing the last field and mending count as `Upkeep`.
  bool advance(std::uint64_t budget) {
    Upkeep upkeep(budget);
    return advance(budget, upkeep);
  }
  bool advance(std::uint64_t budget, Upkeep& upkeep);
  /// Works at the last change that it was told of, and returns whether it can take the next.
  bool take_in_change(Upkeep& upkeep) { return clear(upkeep) && review_change(upkeep); }
  /// After the graph has taken over this area. The work is left to the two above.
  virtual void note_change(Area /*changed*/) { start_again(); }
  /// Starts again on another graph of the same size and rules.
  void move_to(const MoveGraph& graph) {
    graph_ = &graph;
    start_again();
  }
  /// Higher costs than this, and this too, may be left over from an earlier field or map.
  [[nodiscard]] double doubtful_from() const { return is_clearing_ ? 0 : least_doubtful_cost(); }

  [[nodiscard]] const MoveGraph& graph() const { return *graph_; }
  [[nodiscard]] std::span<const double> costs() const { return {costs_.data(), costs_.size()}; }
  /// Lower costs than this are final, on a map that does not change.
  [[nodiscard]] double floor() const { return is_clearing_ ? 0 : queue_.floor(); }
  [[nodiscard]] std::uint64_t expanded() const { return expanded_; }

  /// The step toward the nearest source, for a walker whose last step was `heading`. On a map that
  /// has changed it is still legal, and no walk goes round in a circle.
  [[nodiscard]] virtual std::optional<Direction> way_back(
      CellIndex cell, std::optional<Direction> heading) const = 0;
  /// Visits each cell of that walk, with the step that leaves it, until `visit` returns false.
  template <class Visit>
  void walk_back(CellIndex cell, Visit visit) const {
    for (std::optional<Direction> way = way_back(cell, {}); visit(cell, way) && way;
         way = way_back(cell, way)) {
      cell = graph_->neighbour(cell, *way);
    }
  }
  /// Its first place among the sources.
  [[nodiscard]] std::optional<std::size_t> source_at(CellIndex cell) const;

  /// Visits the cells that are reached, in no order.
  template <class Visit>
  void for_each_reached(Visit visit) const {
    for_each_used_block([&](CellIndex first, CellIndex end) {
      for (CellIndex cell = first; cell < end; ++cell) {
        if (costs_[cell] < wall) {
          visit(cell);
        }
      }
    });
  }

 protected:
  /// The entries that one call of `expand` gets at most.
  static constexpr std::size_t batch = LevelQueue::page_size;

  explicit Flood(const MoveGraph& graph);

  [[nodiscard]] Flow flow() const { return flow_; }
  [[nodiscard]] double max_cost() const { return max_cost_; }
  [[nodiscard]] double* cost_table() { return costs_.data(); }
  LevelQueue& queue() { return queue_; }

  /// What the flood pays for a step, which under `Flow::to` a unit takes the other way.
  [[nodiscard]] double price_of(CellIndex from, Direction direction) const {
    return flow_ == Flow::from
               ? graph_->step_cost(from, direction)
               : graph_->step_cost(graph_->neighbour(from, direction), opposite(direction));
  }

  /// For every cell that gets a cost, so that the next start clears only the blocks of those.
  void note_used(CellIndex cell) {
    if (is_used_[cell / block_size] == Use::no) [[unlikely]] {
      is_used_[cell / block_size] = Use::yes;
      used_blocks_.push_back(cell / block_size);
    }
  }

  /// The costs are about to change by other means than a wave.
  void leave_wave() { is_of_wave_ = false; }
  /// Has the cell given its `due_cost`, as soon as the queue can take cheaper entries again.
  void lower_later(CellIndex cell) { gaining_.push_back(cell); }

 private:
  static constexpr CellIndex block_size = 64;
  /// Not a byte, whose stores the compiler must take to change anything.
  enum class Use : std::uint8_t { no, yes };

  /// Returns how many of the entries were not outdated.
  virtual std::size_t expand(std::span<FloodEntry> entries) = 0;
  virtual void forget(CellIndex /*first*/, CellIndex /*end*/) {}

  // These are for a flood that mends. The first two return whether their work is done.
  virtual bool review_change(Upkeep&) { return true; }
  virtual bool mend(Upkeep&) { return true; }
  virtual void stop_mending() {}
  [[nodiscard]] virtual double least_doubtful_cost() const { return wall; }
  /// The cost that a cell has from its neighbours, or as a source.
  [[nodiscard]] virtual double due_cost(CellIndex) const { return wall; }

  template <class Visit>
  void for_each_used_block(Visit visit) const {
    for (const std::uint32_t block : used_blocks_) {
      const auto [first, end] = cells_of(block);
      visit(first, end);
    }
  }

  void aim(Flow flow, std::span<const Point> sources, double max_cost);
  void start_again();
  bool clear(Upkeep& upkeep);
  bool seed(Upkeep& upkeep);
  bool take_waiting(Upkeep& upkeep);
  bool requeue(Upkeep& upkeep);
  [[nodiscard]] std::pair<CellIndex, CellIndex> cells_of(std::uint32_t block) const {
    return {block * block_size,
            std::min((block + 1) * block_size, static_cast<CellIndex>(costs_.size()))};
  }

  const MoveGraph* graph_;
  Flow flow_ = Flow::to;
  double max_cost_ = wall;
  /// Each one's cell and place, in order.
  std::vector<std::pair<CellIndex, std::size_t>> sources_;
  PageArray<double> costs_;
  std::vector<Use> is_used_;
  std::vector<std::uint32_t> used_blocks_;
  LevelQueue queue_;
  /// What is left of the page under way.
  std::span<FloodEntry> page_;
  bool is_clearing_ = false;
  std::size_t sources_seeded_ = 0;

  /// To take cheaper entries, the queue is emptied into `waiting_` and then filled again.
  enum class Queueing : std::uint8_t { none, emptying, filling };
  Queueing queueing_ = Queueing::none;
  std::vector<FloodEntry> waiting_;
  std::deque<CellIndex> gaining_;
  /// That waits until so many cells have been expanded, or else a map that changes before every
  /// call could keep the flood from ever moving on.
  std::uint64_t requeue_at_ = 0;
  TileWave wave_;
  /// The costs are as the wave left them, so the next need not clear them.
  bool is_of_wave_ = false;
  std::uint64_t expanded_ = 0;
};

/// The kind that the graph's rules need.
[[nodiscard]] std::unique_ptr<Flood> make_flood(const MoveGraph& graph);

}  // namespace gridpath
