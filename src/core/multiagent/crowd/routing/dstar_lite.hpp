#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "grid/direction.hpp"
#include "grid/move_graph.hpp"
#include "grid/outcome.hpp"
#include "grid/point.hpp"
#include "multiagent/crowd/state/fixed_point_costs.hpp"
#include "multiagent/crowd/state/tile_table.hpp"
#include "search/heuristic.hpp"
#include "search/length.hpp"
#include "support/binary_heap.hpp"

namespace gridpath::multiagent {

/// D* Lite (Koenig and Likhachev, 2002) searches from the goal and keeps each cell's distance. When
/// cells change, it corrects only the distances that matter to the start, which may move.
class DstarLite {
 public:
  DstarLite(const MoveGraph& graph, Query query);

  /// True if this search can be reused for the goal, on the graph as it is now.
  [[nodiscard]] bool serves(Point goal) const {
    return goal == goal_ && cheapest_cost_ == least_cost_per_length(*graph_);
  }
  void restart(Point start, std::span<const Point> changed);
  [[nodiscard]] Status advance(std::uint64_t& budget);
  [[nodiscard]] std::vector<Point> path() const;
  /// Frees as much of a discarded search as `overhead` allows. Returns true once all is freed.
  bool free_memory(OverheadBudget& overhead) { return nodes_.free_tiles(overhead); }
  void archive(auto& archive) { archive(cheapest_cost_, start_, goal_, drift_, nodes_, open_); }

 private:
  /// `distance` is D* Lite's g, the cost to the goal. `offer` is its rhs, the best cost by way of a
  /// neighbour. A node is inconsistent, and must be expanded, while the two differ.
  struct Node {
    Length distance = infinite_cost;
    Length offer = infinite_cost;
  };

  using Key = std::pair<Length, Length>;

  struct Entry {
    Key key;
    Point at;

    bool operator<(const Entry& other) const { return key > other.key; }
    void archive(auto& archive) { archive(key, at); }
  };

  [[nodiscard]] Key key_at(Point at) const;
  [[nodiscard]] Length offer_by(Point at, Point next) const;
  [[nodiscard]] bool renew_top(OverheadBudget& overhead);
  [[nodiscard]] bool has_work() const;
  void reconsider(Point at);
  void set_offer(Point at, Length offer);
  void expand(Point at);

  const MoveGraph* graph_;
  double cheapest_cost_;
  CostHeuristic heuristic_;
  Point start_;
  Point goal_;
  /// This is D* Lite's k_m: how far the start has moved. It is added to new keys, so that the keys
  /// already in the open list remain lower bounds.
  Length drift_ = 0;
  TileTable<Node> nodes_;
  BinaryHeap<Entry> open_;
};

}  // namespace gridpath::multiagent
