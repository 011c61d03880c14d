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
#include "search/searcher.hpp"
#include "search/solver.hpp"
#include "simulate/world.hpp"

namespace gridpath {

/// What a unit could do alone, with every cell open that any event opens. This knows the future,
/// so it serves only to judge a run and never to plan one.
class Prospects {
 public:
  explicit Prospects(const World& world);

  [[nodiscard]] bool is_hopeless(int size, Point at, std::optional<Point> goal);
  /// For ends that can be reached.
  [[nodiscard]] double least_cost(int size, Query query);
  [[nodiscard]] double fewest_steps(int size, Query query);
  /// Of a step between neighbours.
  [[nodiscard]] double step_cost(int size, Point from, Point to);
  /// Why a unit has not reached its goal.
  [[nodiscard]] std::string obstacle(const Grid& present, std::span<const UnitState> units,
                                     std::size_t unit, Point goal);

 private:
  [[nodiscard]] Solver& solver_for(int size);
  [[nodiscard]] std::optional<std::string> unit_on(std::span<const UnitState> units,
                                                   std::size_t unit, Point at) const;

  const World* world_;
  Grid open_;
  std::map<int, Searcher> by_size_;
  std::map<int, Searcher> step_counters_;
};

}  // namespace gridpath
