#pragma once

#include <cstdint>
#include <vector>

#include "grid/point.hpp"
#include "multiagent/crowd/footing.hpp"
#include "multiagent/crowd/prices.hpp"
#include "multiagent/crowd/tile_table.hpp"
#include "multiagent/mapf/dice.hpp"
#include "search/heap_queue.hpp"

namespace gridpath::world {

/// The price from each cell to one target, other units aside. It is an A* from the target that is
/// taken up again whenever a cell is asked for that it has not closed (Silver, 2005).
class DistanceTable {
 public:
  /// The search heads for `origin`, so cells on the way there come cheapest. It adds those that it
  /// closes to `cells_known`.
  DistanceTable(Footing footing, Point target, Point origin, std::uint64_t& cells_known);

  [[nodiscard]] Point target() const { return target_; }
  [[nodiscard]] Length price_from(Point cell);
  /// One of the cheapest routes, from a cell that it has found to have one.
  [[nodiscard]] std::vector<Point> route_from(Point cell, crowds::Dice& dice) const;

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
  std::uint64_t* cells_known_;
  TileTable<Node> nodes_;
  HeapQueue open_;
};

}  // namespace gridpath::world
