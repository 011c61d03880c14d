#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "gridpath/grid/extent.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/world/traffic.hpp"

namespace gridpath {

/// One tick by priority inheritance with backtracking (Okumura et al., 2019). A unit takes its best
/// cell and pushes whoever stands there; if that one has nowhere to go, it tries its next best.
class Pibt {
 public:
  /// For each unit, the cells that it can be on next, the best first.
  using Wishes = std::vector<std::vector<Point>>;

  Pibt(Extent extent, std::vector<int> sizes) : traffic_(extent, std::move(sizes)) {}

  /// The first units of `order` take the `forced` cells. Nothing if that leads to a collision.
  [[nodiscard]] std::optional<std::vector<Point>> next_cells(std::span<const Point> cells,
                                                             const Wishes& wishes,
                                                             std::span<const std::size_t> order,
                                                             std::span<const Point> forced);

 private:
  bool move(std::size_t unit, const Wishes& wishes);
  bool clear_out(std::size_t unit, Point to, const Wishes& wishes);

  Traffic traffic_;
};

}  // namespace gridpath
