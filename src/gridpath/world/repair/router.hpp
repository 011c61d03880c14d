#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "gridpath/grid/grid.hpp"
#include "gridpath/grid/outcome.hpp"
#include "gridpath/grid/point.hpp"

namespace gridpath {

/// Finds a path for one unit at a time, on a map whose other units have been made walls.
class Router {
 public:
  virtual ~Router() = default;

  /// A cell of that map has changed. No search is under way.
  virtual void update(const Grid& map, Point cell) = 0;
  /// `changed` holds the cells that differ from what this unit's last search saw.
  virtual void start(std::size_t unit, Query query, std::span<const Point> changed) = 0;
  /// Takes what it expands off `budget`.
  [[nodiscard]] virtual Status advance(std::uint64_t& budget) = 0;
  /// Every cell of the path that was found.
  [[nodiscard]] virtual std::vector<Point> path() = 0;
};

}  // namespace gridpath
