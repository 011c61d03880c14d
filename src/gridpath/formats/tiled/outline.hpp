#pragma once

#include <cstdint>
#include <span>

#include "gridpath/formats/layers.hpp"

namespace gridpath::tiled {

/// Makes walls of the cells that shapes reach into. To touch a cell's edge is not enough.
class OutlineFiller {
 public:
  explicit OutlineFiller(LayerStack& stack) : stack_(&stack) {}

  /// The corners of a polygon, in cells. Throws an `Error` once all shapes pass a limit of work.
  /// Returns whether it reached any cell.
  bool fill(std::span<const PlanePoint> corners);

 private:
  void fill_row(std::span<const PlanePoint> corners, int y);
  void fill_between(double left, double right, int y);
  void spend(std::uint64_t steps);

  LayerStack* stack_;
  std::uint64_t steps_ = 0;
  bool has_reached_ = false;
};

}  // namespace gridpath::tiled
