#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "grid/area.hpp"
#include "grid/direction.hpp"
#include "grid/move_graph.hpp"
#include "grid/path.hpp"

namespace gridpath {

/// Describes a step out of a cluster.
struct Crossing {
  /// This is the index, in the cluster's `waypoints()`, of the border cell that the step leaves.
  std::uint32_t waypoint;
  /// The step enters the cell `to` of another cluster, which is `node` in the abstract graph.
  PackedPoint to;
  std::uint32_t node;
};

/// Holds a square of the map, the chosen steps out of it (crossings), the cells that those leave
/// from (waypoints), and the shortest paths to the waypoints that stay inside the square.
class Cluster {
 public:
  Cluster() = default;
  /// Builds the cluster of `area`, with an exit about every `spacing` cells of open border.
  Cluster(const MoveGraph& graph, Area area, int spacing);

  [[nodiscard]] PathView waypoints() const { return waypoints_; }
  /// Returns the index of a cell in `waypoints()`, or nothing if it is not among them.
  [[nodiscard]] std::optional<std::uint32_t> waypoint_at(PackedPoint cell) const;
  [[nodiscard]] std::span<const Crossing> crossings() const { return crossings_; }
  std::span<Crossing> crossings() { return crossings_; }

  /// Returns the costs from a waypoint to the far end of each crossing, infinite where no path is.
  [[nodiscard]] const float* costs_from(std::uint32_t waypoint) const {
    return &costs_[waypoint * crossings_.size()];
  }

  /// Calls `visit(from, to)` with each step of the stored path from a cell to a waypoint. Returns
  /// false if there is no such path.
  template <class Visit>
  bool for_each_step(Point from, std::uint32_t waypoint, Visit visit) const {
    const Extent extent = area_.extent();
    const std::uint8_t* const moves = &moves_[waypoint * extent.cell_count()];
    while (from != waypoints_[waypoint]) {
      const std::uint8_t move = moves[extent.index_of(from - area_.first)];
      if (move == no_move) {
        return false;
      }
      const Point to = from + step(static_cast<Direction>(move));
      visit(std::exchange(from, to), to);
    }
    return true;
  }

  [[nodiscard]] std::size_t bytes() const;

 private:
  static constexpr std::uint8_t no_move = 8;

  void add_crossing(Point from, Point to);
  /// Stores each cell's first move toward a waypoint, and returns each cell's cost to the waypoint.
  std::vector<double> flood_from(const MoveGraph& graph, std::uint32_t waypoint);

  Area area_;
  std::vector<PackedPoint> waypoints_;
  std::vector<Crossing> crossings_;
  std::vector<float> costs_;
  /// This holds, for each waypoint and cell, the direction of the first step toward the waypoint.
  std::vector<std::uint8_t> moves_;
};

}  // namespace gridpath
