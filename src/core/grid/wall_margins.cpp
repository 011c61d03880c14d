#include "grid/wall_margins.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

/// Returns the vertical distance to a wall, at most `far`, for each cell of `area`, row by row.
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

/// Turns one row of `rows_to_wall` into squared Euclidean distances to the nearest wall, by the
/// lower envelope of a parabola for each column (Meijster, Roerdink and Hesselink, 2000).
void square_distances(std::span<int> row) {
  struct Parabola {
    int column;
    int height;
    /// This is the first column at which the parabola is the lowest of the envelope.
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

/// Returns a table whose entry N, up to `far`, is how many columns to each side of a wall lie
/// within `radius` of it in a row N rows away, or -1 if no cell of that row does.
std::vector<int> columns_closed(double radius, int far) {
  const auto to_edge = [](int cells) { return std::max(cells - 0.5, 0.0); };
  const auto is_closed = [&](int columns, int rows) {
    return std::sqrt((to_edge(columns) * to_edge(columns)) + (to_edge(rows) * to_edge(rows))) <
           radius;
  };
  std::vector<int> closed(far + 1);
  for (int rows = 0, columns = far; rows <= far; ++rows) {
    while (columns >= 0 && !is_closed(columns, rows)) {
      --columns;
    }
    closed[rows] = columns;
  }
  return closed;
}

/// Sets `wall` in one row's `costs`, which start at column `first`, within the radius of a wall.
/// `rows` holds each column's vertical distance to a wall, and `closed` is from `columns_closed`.
void close_cells(std::span<const int> rows, std::span<const int> closed, int first,
                 std::span<double> costs) {
  const auto width = static_cast<int>(rows.size());
  for (const bool is_leftward : {false, true}) {
    int columns_left = -1;
    for (int step = 0; step < width; ++step) {
      const int x = is_leftward ? width - 1 - step : step;
      columns_left = std::max(columns_left - 1, closed[rows[x]]);
      if (columns_left >= 0 && x >= first && x - first < std::ssize(costs)) {
        costs[x - first] = wall;
      }
    }
  }
}

void add_clearance(std::span<const int> squared_distances, Clearance clearance,
                   std::span<double> costs) {
  for (std::size_t x = 0; x < costs.size(); ++x) {
    if (const double distance = std::sqrt(squared_distances[x]); distance < clearance.distance) {
      costs[x] += clearance.cost * (1 - (distance / clearance.distance));
    }
  }
}

}  // namespace

void write_costs_with_margins(const Grid& grid, Rules rules, Area window,
                              std::vector<double>& costs) {
  costs.clear();
  costs.reserve(window.extent().cell_count());
  for_each_point(window, [&](Point cell) { costs.push_back(grid.cost(cell)); });
  const int reach = margin_width(rules);
  if (reach == 0 || costs.empty()) {
    return;
  }
  const Area around = window.grown(reach, reach, grid.extent());
  std::vector<int> distances = rows_to_wall(grid, around, reach + 1);
  const std::vector<int> closed = columns_closed(rules.radius, reach + 1);
  const int first = window.first.x - around.first.x;
  for (int y = window.first.y; y < window.end.y; ++y) {
    const std::span row = std::span(distances).subspan(
        around.extent().index_of({0, y - around.first.y}), around.extent().width);
    const std::span row_costs = std::span(costs).subspan(
        window.extent().index_of({0, y - window.first.y}), window.extent().width);
    if (has_radius(rules)) {
      close_cells(row, closed, first, row_costs);
    }
    if (has_clearance(rules)) {
      square_distances(row);
      add_clearance(row.subspan(first), rules.clearance, row_costs);
    }
  }
}

/// Returns the map with the radius and clearance applied, a band of rows at a time to save memory.
Grid with_margins(const Grid& grid, Rules rules) {
  const int rows = std::max(64, 2 * margin_width(rules));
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

Grid with_checked_margins(const Grid& grid, Rules rules, std::string_view owner, int digits) {
  Grid margined = with_margins(grid, rules);
  if (const double dearest = margined.costs().range().dearest; dearest > max_fixed_point_cost) {
    throw Error(concat("the clearance makes a cell cost ", text_of(dearest, digits), ", and in ",
                       owner, " none may cost over ", max_fixed_point_cost));
  }
  return margined;
}

}  // namespace gridpath
