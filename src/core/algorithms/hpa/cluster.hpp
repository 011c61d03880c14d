#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "grid/area.hpp"
#include "grid/direction.hpp"
#include "grid/move_graph.hpp"
#include "grid/path.hpp"

namespace gridpath {

/// A step out of a cluster.
struct Crossing {
  /// The waypoint that it leaves from.
  std::uint32_t waypoint;
  /// The cell that it enters, which is a waypoint of another cluster, and that waypoint's node.
  PackedPoint to;
  std::uint32_t node;
};

/// A square of the map with its entrances, and the routes that stay inside it.
class Cluster {
 public:
  Cluster() = default;
  /// Long openings get a crossing about every `spacing` cells.
  Cluster(const MoveGraph& graph, Area area, int spacing);

  [[nodiscard]] PathView waypoints() const { return waypoints_; }
  [[nodiscard]] std::span<const Crossing> crossings() const { return crossings_; }
  std::span<Crossing> crossings() { return crossings_; }

  /// From a waypoint to the far side of each crossing; infinite where there is no route.
  [[nodiscard]] const float* costs_from(std::uint32_t waypoint) const {
    return &costs_[waypoint * crossings_.size()];
  }

  /// Calls `visit(from, to)` with each step of the route from a cell to a waypoint. Returns false
  /// if there is none.
  template <class Visit>
  bool walk(Point from, std::uint32_t waypoint, Visit visit) const {
    const Extent extent = area_.extent();
    const std::uint8_t* const moves = &moves_[waypoint * extent.cell_count()];
    while (from != waypoints_[waypoint]) {
      const std::uint8_t move = moves[extent.index_of(from - area_.first)];
      if (move == no_route) {
        return false;
      }
      const Point to = from + step(static_cast<Direction>(move));
      visit(std::exchange(from, to), to);
    }
    return true;
  }

  [[nodiscard]] std::size_t bytes() const;

 private:
  static constexpr std::uint8_t no_route = 8;

  void add_crossing(Point from, Point to);
  /// Fills a waypoint's moves, and returns each cell's cost to it.
  std::vector<double> flood_from(const MoveGraph& graph, std::uint32_t waypoint);

  Area area_;
  std::vector<PackedPoint> waypoints_;
  std::vector<Crossing> crossings_;
  std::vector<float> costs_;
  /// For each waypoint and cell, the direction toward it.
  std::vector<std::uint8_t> moves_;
};

}  // namespace gridpath
