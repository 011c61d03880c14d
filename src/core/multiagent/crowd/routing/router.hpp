#pragma once

#include <cstdint>
#include <span>

#include "grid/grid.hpp"
#include "grid/point.hpp"
#include "multiagent/crowd/unit.hpp"

namespace gridpath::world {

/// Finds a shortest path for one unit at a time, on a map of walls and costs alone.
class Router {
 public:
  virtual ~Router() = default;

  /// Throws an `Error` if it cannot serve units of that size, or be stopped when a budget is spent.
  virtual void add_size(const Grid& map, int size) = 0;
  virtual void require_budgets() const {}
  virtual void require_costs() const {}
  /// Whether it keeps each unit's last search, and so needs to hear what has changed since.
  [[nodiscard]] virtual bool mends() const { return false; }

  /// A cell of the map has changed. No search is under way.
  virtual void update(const Grid& map, Point cell) = 0;
  virtual void start(const Unit& unit, Query query, std::span<const Point> changed) = 0;
  /// Takes what it expands off `budget`.
  [[nodiscard]] virtual Status advance(std::uint64_t& budget) = 0;
  /// Every cell of the path that was found.
  virtual void write(Route& route) = 0;
};

}  // namespace gridpath::world
