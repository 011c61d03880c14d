#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "formats/layers.hpp"
#include "formats/tiled/outline.hpp"

namespace gridpath::tiled {

/// Tiled rounds places to six digits, so a shape that was snapped to the grid may pass it by this
/// part of a cell.
inline constexpr double graze = 1e-3;

/// Lays a cost on the cells that outlines reach into. To touch a cell's edge is not enough, but no
/// step may cross a line that is a wall, so `close_gaps` sees to the lines that run between cells.
class OutlineFiller {
 public:
  explicit OutlineFiller(LayerStack& stack) : stack_(&stack) {}

  /// The outline is in cells. Returns whether it touches the map.
  bool fill(const Outline& outline, double cost);

  /// Call once all layers are laid. Makes walls of both cells wherever a line runs between two free
  /// ones, and returns the number of such pairs. Where a line runs through a corner at which just
  /// two walls meet diagonally, it also makes a wall of the lower free cell.
  std::size_t close_gaps();

  /// Throws an `Error` once all shapes together pass a limit of work.
  void spend(std::uint64_t steps);

 private:
  /// The parts of a cell's border that a line can touch. The others belong to its neighbours.
  enum Border : std::uint8_t { left_edge, top_edge, top_left_corner };

  void fill_row(std::span<const PlanePoint> corners, int y);
  void trace(PlanePoint from, PlanePoint to, bool is_thin);
  void fill_between(double left, double right, int y);
  void mark(Border border, std::pair<int, int> columns, int y);
  template <class Visit>
  void for_each_mark(Border border, Visit visit);

  LayerStack* stack_;
  /// For each `Border`, whether a line touches it, by cell. Rows are added as they are reached.
  std::array<std::vector<bool>, 3> marks_;
  std::uint64_t steps_ = 0;
  /// Of the outline that is being filled.
  double cost_ = wall;
  bool has_reached_ = false;
};

}  // namespace gridpath::tiled
