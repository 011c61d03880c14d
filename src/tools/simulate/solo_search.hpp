#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "grid/grid.hpp"
#include "grid/point.hpp"
#include "gridpath/crowd.hpp"
#include "search/index.hpp"
#include "search/solver.hpp"
#include "simulate/world.hpp"

namespace gridpath {

/// This finds a unit's paths as if there were no other units, and every cell that an event opens
/// were open. Since it knows future events, it is used only to judge a run and never to plan one.
class SoloSearch {
 public:
  explicit SoloSearch(const World& world);

  [[nodiscard]] bool is_cut_off(int size, Point at, std::optional<Point> goal);
  /// These two return the least cost and fewest steps for a unit of side `size`. A path must exist.
  [[nodiscard]] double least_cost(int size, Query query);
  [[nodiscard]] double fewest_steps(int size, Query query);
  /// Returns the cost of a step between neighbouring cells, for a unit of side `size`.
  [[nodiscard]] double step_cost(int size, Point from, Point to);
  /// Returns a phrase that says why a unit has not reached its goal on the `present` map.
  [[nodiscard]] std::string obstacle(const Grid& present, std::span<const UnitState> units,
                                     std::size_t unit, Point goal);

 private:
  [[nodiscard]] Solver& solver_for(int size);
  [[nodiscard]] std::optional<std::string> unit_on(std::span<const UnitState> units,
                                                   std::size_t unit, Point at) const;

  const World* world_;
  Grid open_;
  std::map<int, IndexedSolver> by_size_;
  std::map<int, IndexedSolver> step_counters_;
};

}  // namespace gridpath
