#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "grid/move_graph.hpp"
#include "support/job.hpp"
#include "tiles/tile_queue.hpp"

namespace gridpath {

/// Computes a whole field by sweeping tiles in the order of Dijkstra's algorithm. The costs are the
/// same, to the last bit, as that algorithm's, on any number of threads.
class FieldSweep {
 public:
  /// A second thread pays for its start on a field with this many cells.
  static constexpr std::size_t cells_worth_threads = 1 << 19;

  explicit FieldSweep(Extent map) : queue_(map) {}

  struct Task {
    const MoveGraph* graph;
    Flow flow;
    std::span<const Point> sources;
    double max_cost;
    /// This holds a cost for each cell, row by row. All must be `wall` at first.
    double* costs;
    /// If this is not null, its threads help, and it may cancel the task.
    const Job* job;
  };

  /// Fills in the task's costs, and returns how many cells have one. Gives up and returns nothing
  /// if paths wind so much inside the tiles that Dijkstra's algorithm is quicker.
  std::optional<std::uint64_t> run(const Task& task);

  /// These are the tiles in which the last `run` may have written costs.
  [[nodiscard]] std::span<const Point> tiles() const { return tiles_; }
  [[nodiscard]] const Tiling& tiling() const { return queue_.tiling(); }

 private:
  /// Holds the visit to a tile that one thread is making.
  struct Visit;

  void work(const Task& task);
  /// Begins a visit to the next tile, and returns false if there is none for now.
  bool begin(const Task& task, Visit& visit);
  void sweep(const Task& task, Visit& visit) const;
  void finish(const Visit& visit);
  /// Takes the open tile with the least key that shares no side with one that is `busy_`.
  std::optional<Point> take_tile(double max_cost);
  [[nodiscard]] bool has_given_up() const;

  /// The `note` of a visited tile is 1 more than the number of its own cells that have a cost.
  TileQueue queue_;
  std::vector<Point> tiles_;
  /// This guards all other members while threads are at work.
  std::atomic_flag is_locked_;
  /// Threads are sweeping these tiles.
  std::vector<Point> busy_;
  std::vector<std::pair<Point, double>> passed_over_;
  std::uint64_t expansions_ = 0;
  std::uint64_t reached_ = 0;
  /// True if a thread has thrown an exception, so that the others must not wait for its tile.
  bool has_failed_ = false;
};

}  // namespace gridpath
