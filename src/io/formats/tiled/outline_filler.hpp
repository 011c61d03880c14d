#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "formats/common/layers.hpp"
#include "formats/tiled/geometry.hpp"

namespace gridpath::tiled {

/// A shape may pass a grid line by this part of a cell, since Tiled rounds positions to six digits.
inline constexpr double cell_tolerance = 1e-3;

/// Gives a cost to the cells that outlines reach into. Touching a cell's edge is not enough, but no
/// step may cross a line that is a wall, so `close_gaps` blocks lines that run between cells.
class OutlineFiller {
 public:
  explicit OutlineFiller(LayerStack& stack) : stack_(&stack) {}

  /// Gives `cost` to the cells of `outline`, which is in cells. Returns whether it touches the map.
  bool fill(const Outline& outline, double cost);

  /// Makes walls of both cells wherever a line runs between two free ones, and returns the number
  /// of such pairs. Where a line runs through a corner at which just two walls meet diagonally, it
  /// also makes a wall of the lower free cell. Call it after the last layer.
  std::size_t close_gaps();

  /// Counts `steps` of work, and throws an `Error` once all shapes together pass a limit.
  void count_work(std::uint64_t steps);

 private:
  /// Each edge and corner of the grid is stored once, with the cell to its right or below it.
  enum Border : std::uint8_t { left_edge, top_edge, top_left_corner };

  void fill_row(std::span<const PlanePoint> corners, int y);
  void trace(PlanePoint from, PlanePoint to, bool is_thin);
  void fill_between(double left, double right, int y);
  void mark(Border border, std::pair<int, int> columns, int y);
  template <class Visit>
  void for_each_mark(Border border, Visit visit);

  LayerStack* stack_;
  /// For each `Border`, this has a flag per cell: whether a wall's outline touches that border.
  std::array<std::vector<bool>, 3> marks_;
  std::uint64_t steps_ = 0;
  /// These hold the cost of the outline that is being filled, and whether it has touched the map.
  double cost_ = wall;
  bool has_reached_ = false;
};

}  // namespace gridpath::tiled
