#include "gridpath/grid/wall_margins.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace gridpath {
namespace {

/// For each cell of an area, the rows to the nearest wall in its column, up to `far`.
std::vector<int> rows_to_wall(const Grid& grid, Area area, int far) {
  const std::size_t width = area.extent().width;
  std::vector<int> rows;
  rows.reserve(area.extent().cell_count());
  for_each_point(area, [&](Point cell) {
    const int from_above = rows.size() < width ? far : rows[rows.size() - width] + 1;
    rows.push_back(grid.is_free(cell) ? std::min(from_above, far) : 0);
  });
  for (std::size_t below = rows.size(); below-- > width;) {
    rows[below - width] = std::min(rows[below - width], rows[below] + 1);
  }
  return rows;
}

/// Turns a row of those into squared distances, by the lower envelope of a parabola for each column
/// (Meijster, Roerdink and Hesselink, 2000).
void square_distances(std::span<int> row) {
  struct Parabola {
    int column;
    int height;
    /// The first column in which it is the lowest.
    int from;

    [[nodiscard]] int at(int x) const { return height + ((x - column) * (x - column)); }
  };
  const auto width = static_cast<int>(row.size());
  std::vector<Parabola> envelope;
  for (int x = 0; x < width; ++x) {
    Parabola next{x, row[x] * row[x], 0};
    while (!envelope.empty() &&
           next.at(envelope.back().from) < envelope.back().at(envelope.back().from)) {
      envelope.pop_back();
    }
    if (!envelope.empty()) {
      next.from = 1 + ((next.at(0) - envelope.back().at(0)) / (2 * (x - envelope.back().column)));
    }
    if (next.from < width) {
      envelope.push_back(next);
    }
  }
  for (int x = width - 1; x >= 0; --x) {
    row[x] = envelope.back().at(x);
    if (x == envelope.back().from) {
      envelope.pop_back();
    }
  }
}

double cost_near_wall(double cost, double distance, Rules rules) {
  if (distance <= rules.radius) {
    return wall;
  }
  const auto [limit, most] = rules.clearance;
  return keeps_clear(rules) && distance < limit ? cost + (most * (1 - (distance / limit))) : cost;
}

}  // namespace

void write_costs_with_margins(const Grid& grid, Rules rules, Area window,
                              std::vector<double>& costs) {
  costs.clear();
  costs.reserve(window.extent().cell_count());
  for_each_point(window, [&](Point cell) { costs.push_back(grid.cost(cell)); });
  const int reach = reach_of_walls(rules);
  if (reach == 0 || costs.empty()) {
    return;
  }
  const Area around = window.grown(reach, reach, grid.extent());
  std::vector<int> distances = rows_to_wall(grid, around, reach + 1);
  auto cost = costs.begin();
  for (int y = window.first.y; y < window.end.y; ++y) {
    const std::span row = std::span(distances).subspan(
        around.extent().index_of({0, y - around.first.y}), around.extent().width);
    square_distances(row);
    for (const int squared : row.subspan(window.first.x - around.first.x, window.extent().width)) {
      *cost = cost_near_wall(*cost, std::sqrt(squared), rules);
      ++cost;
    }
  }
}

/// Band by band, so that the whole map is never held in doubles.
Grid with_margins(const Grid& grid, Rules rules) {
  const int rows = std::max(64, 2 * reach_of_walls(rules));
  CellCosts costs;
  for (int top = 0; top < grid.height(); top += rows) {
    std::vector<double> band;
    write_costs_with_margins(grid, rules,
                             {{0, top}, {grid.width(), std::min(top + rows, grid.height())}}, band);
    costs.append_unchecked(band);
  }
  if (grid.has_costs()) {
    costs.expect_to_vary();
  }
  return {grid.extent(), std::move(costs)};
}

}  // namespace gridpath
