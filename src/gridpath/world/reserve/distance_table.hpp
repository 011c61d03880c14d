#pragma once

#include <vector>

#include "gridpath/generate/random.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/search/heap_queue.hpp"
#include "gridpath/search/heuristic.hpp"
#include "gridpath/search/length.hpp"
#include "gridpath/world/footing.hpp"
#include "gridpath/world/prices.hpp"
#include "gridpath/world/task.hpp"
#include "gridpath/world/tile_table.hpp"
#include "gridpath/world/worker.hpp"

namespace gridpath {

/// The price from each cell to one target, other units aside. It is an A* from the target that is
/// taken up again whenever a cell is asked for that it has not closed (Silver, 2005).
class DistanceTable {
 public:
  /// The search heads for `origin`, so cells on the way there come cheapest.
  DistanceTable(Footing footing, Point target, Point origin);

  [[nodiscard]] Point target() const { return target_; }
  [[nodiscard]] bool knows(Point cell) const { return nodes_[cell].is_closed || open_.empty(); }
  /// For a cell that it knows.
  [[nodiscard]] Length operator[](Point cell) const { return nodes_[cell].price; }
  /// Searches until it knows the cell, and returns its price.
  Task<Length> learn(Point cell, Worker& worker);
  /// One of the cheapest routes, from a cell that it knows to have one.
  [[nodiscard]] std::vector<Point> route_from(Point cell, Random& random) const;

 private:
  struct Node {
    Length price = no_way;
    bool is_closed = false;
  };

  void expand(Point at);

  Footing footing_;
  Estimator<Length> estimate_;
  Point target_;
  Point origin_;
  TileTable<Node> nodes_;
  HeapQueue open_;
};

}  // namespace gridpath
