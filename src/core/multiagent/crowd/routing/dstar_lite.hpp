#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "grid/direction.hpp"
#include "grid/move_graph.hpp"
#include "grid/outcome.hpp"
#include "grid/point.hpp"
#include "multiagent/crowd/prices.hpp"
#include "multiagent/crowd/tile_table.hpp"
#include "search/heuristic.hpp"
#include "search/length.hpp"
#include "support/binary_heap.hpp"

namespace gridpath::world {

/// D* Lite (Koenig and Likhachev, 2002). It searches from the goal, and keeps each cell's distance.
/// When cells change it corrects only those distances that matter to the start, which may move.
class DstarLite {
 public:
  DstarLite(const MoveGraph& graph, Query query);

  /// Whether what it knows is of use for this goal, on the graph as it is now.
  [[nodiscard]] bool serves(Point goal) const {
    return goal == goal_ && cheapest_cost_ == graph_->cheapest_cost();
  }
  void restart(Point start, std::span<const Point> changed);
  /// Takes what it expands off `budget`.
  [[nodiscard]] Status advance(std::uint64_t& budget);
  [[nodiscard]] std::vector<Point> path() const;
  /// For a search that is no longer needed. Returns whether little of its memory is left.
  bool free_memory(Upkeep& upkeep) { return nodes_.free_tiles(upkeep); }

 private:
  /// A node needs work while its distance differs from what its neighbours' distances offer.
  struct Node {
    Length distance = no_way;
    Length offer = no_way;
  };

  using Key = std::pair<Length, Length>;

  struct Entry {
    Key key;
    Point at;

    bool operator<(const Entry& other) const { return key > other.key; }
  };

  [[nodiscard]] Key key_at(Point at) const;
  [[nodiscard]] Length offer_by(Point at, Direction direction) const;
  [[nodiscard]] bool renew_top(Upkeep& upkeep);
  [[nodiscard]] bool has_work() const;
  void reconsider(Point at);
  void set_offer(Point at, Length offer);
  void expand(Point at);

  const MoveGraph* graph_;
  double cheapest_cost_;
  Estimator<Length> estimate_;
  Point start_;
  Point goal_;
  /// How far the start has moved. Adding it to new keys keeps the old ones lower bounds.
  Length drift_ = 0;
  TileTable<Node> nodes_;
  BinaryHeap<Entry> open_;
};

}  // namespace gridpath::world
