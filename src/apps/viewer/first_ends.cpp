#include "viewer/first_ends.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "gridpath/pathfinder.hpp"

namespace gridpath::cli {
namespace {

Point farthest_from(Point source, Field& field, Extent map) {
  field.compute(Flow::from, std::array{source});
  const auto costs = field.costs();
  const auto farthest =
      std::ranges::max_element(costs, {}, [](double cost) { return cost < wall ? cost : -1; });
  return *farthest < wall ? map.point_at(static_cast<CellIndex>(farthest - costs.begin())) : source;
}

/// Tries some free cells, spread over the map, and takes the one with the most room around it.
Point cell_in_large_region(const Grid& grid, Field& field) {
  const std::size_t free_count = grid.free_count();
  const std::size_t stride = (free_count / 32) + 1;
  Point best;
  std::size_t most = 0;
  std::size_t passed = 0;
  for_each_point(grid.extent(), [&](Point cell) {
    if (2 * most < free_count && grid.is_free(cell) && passed++ % stride == 0 &&
        field.cost(cell) == wall) {
      field.compute(Flow::from, std::array{cell});
      best = field.reached() > most ? cell : best;
      most = std::max(most, field.reached());
    }
  });
  return best;
}

}  // namespace

std::vector<Point> first_ends(const Grid& grid, Rules rules, std::optional<Point> start,
                              std::vector<Point> goals) {
  const Extent map = grid.extent();
  require_inside(map, start.value_or(Point{}), "the start");
  for (const Point goal : goals) {
    require_inside(map, goal, "the goal");
  }
  if (!start || goals.empty()) {
    rules.turn_cost = 0;  // It joins no cells, and takes far more memory.
    Field field(Pathfinder(grid.view(), "field", rules));
    if (goals.empty()) {
      goals = {farthest_from(start ? *start : cell_in_large_region(grid, field), field, map)};
    }
    start = start ? *start : farthest_from(goals.front(), field, map);
  }
  goals.insert(goals.begin(), *start);
  return goals;
}

}  // namespace gridpath::cli
