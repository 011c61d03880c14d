#include "formats/tiled/outline_filler.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath::tiled {
namespace {

/// Returns the half-open range of cells from `low` to `high`, clipped to an axis `side` cells long.
std::pair<int, int> cells_between(double low, double high, int side) {
  return {clamped(std::floor(low + cell_tolerance), 0, side),
          clamped(std::ceil(high - cell_tolerance), 0, side)};
}

/// Returns the half-open range of grid lines from `low` to `high`, on an axis `side` cells long.
/// Line N lies just before cell N. The map's two outer lines are left out.
std::pair<int, int> grid_lines_between(double low, double high, int side) {
  return {clamped(std::ceil(low - cell_tolerance), 1, side),
          clamped(std::floor(high + cell_tolerance) + 1, 1, side)};
}

/// True if a polygon is so thin that it could pass between cells as a line does.
bool is_thin_polygon(std::span<const PlanePoint> corners) {
  double twice_area = 0;
  double perimeter = 0;
  PlanePoint from = corners.back();
  for (const PlanePoint to : corners) {
    twice_area += (from.x - to.x) * (from.y + to.y);
    perimeter += std::hypot(to.x - from.x, to.y - from.y);
    from = to;
  }
  return std::abs(twice_area) <= 8 * cell_tolerance * perimeter;
}

}  // namespace

bool OutlineFiller::fill(const Outline& outline, double cost) {
  const std::vector<PlanePoint>& corners = outline.corners;
  if (corners.empty()) {
    return false;
  }
  cost_ = cost;
  has_reached_ = false;
  const bool is_thin = outline.is_line || is_thin_polygon(corners);
  PlanePoint from = outline.is_line ? corners.front() : corners.back();
  for (const PlanePoint to : corners) {
    trace(from, to, is_thin);
    from = to;
  }
  if (!outline.is_line) {
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &PlanePoint::y);
    const auto [first, end] = cells_between(top.y, bottom.y, stack_->extent().height);
    for (int y = first; y < end; ++y) {
      count_work(corners.size());
      fill_row(corners, y);
    }
  }
  return has_reached_;
}

/// Fills the cells that a segment runs through, and marks the cell edges that it touches. Cell
/// corners are marked only if the outline `is_thin`, like a line: whether a unit may pass where two
/// solid shapes meet at a corner is left to the corner-cutting rule, as for two tiles.
void OutlineFiller::trace(PlanePoint from, PlanePoint to, bool is_thin) {
  const auto [width, height] = stack_->extent();
  const int first = clamped(std::floor(std::min(from.y, to.y)), 0, height);
  const int end = clamped(std::floor(std::max(from.y, to.y) + cell_tolerance) + 1, 0, height);
  count_work(1 + end - first);
  for (int y = first; y < end; ++y) {
    if (const auto inside = x_range_within(from, to, y + cell_tolerance, y + 1 - cell_tolerance)) {
      fill_between(inside->first, inside->second, y);
      mark(left_edge, grid_lines_between(inside->first, inside->second, width), y);
    }
    if (const auto above = x_range_within(from, to, y - cell_tolerance, y + cell_tolerance);
        above && y > 0) {
      mark(top_edge, cells_between(above->first, above->second, width), y);
      if (is_thin) {
        mark(top_left_corner, grid_lines_between(above->first, above->second, width), y);
      }
    }
  }
}

/// Fills the cells of a row whose middle line is inside a polygon.
void OutlineFiller::fill_row(std::span<const PlanePoint> corners, int y) {
  const double middle = y + 0.5;
  std::vector<double> crossings;
  PlanePoint from = corners.back();
  for (const PlanePoint to : corners) {
    if ((from.y < middle) != (to.y < middle)) {
      crossings.push_back(x_on_line(from, to, middle));
    }
    from = to;
  }
  std::ranges::sort(crossings);
  for (std::size_t pair = 0; pair + 1 < crossings.size(); pair += 2) {
    fill_between(crossings[pair], crossings[pair + 1], y);
  }
}

void OutlineFiller::fill_between(double left, double right, int y) {
  const auto [first, end] = cells_between(left, right, stack_->extent().width);
  count_work(std::max(end - first, 0));
  has_reached_ |= first < end;
  for (int x = first; x < end; ++x) {
    stack_->lay({x, y}, cost_);
  }
}

void OutlineFiller::mark(Border border, std::pair<int, int> columns, int y) {
  if (cost_ != wall || columns.first >= columns.second) {
    return;
  }
  count_work(columns.second - columns.first);
  has_reached_ = true;
  const Extent extent = stack_->extent();
  std::vector<bool>& marks = marks_[border];
  marks.resize(std::max(marks.size(), Extent{extent.width, y + 1}.cell_count()));
  for (int x = columns.first; x < columns.second; ++x) {
    marks[extent.index_of({x, y})] = true;
  }
}

/// Calls `visit` with each cell whose `border` is marked. The mark stays if `visit` returns true.
template <class Visit>
void OutlineFiller::for_each_mark(Border border, Visit visit) {
  std::vector<bool>& marks = marks_[border];
  const int width = stack_->extent().width;
  const Extent marked{width, static_cast<int>(marks.size() / width)};
  for_each_point(marked, [&](Point cell) {
    if (auto is_marked = marks[marked.index_of(cell)]) {
      is_marked = visit(cell);
    }
  });
}

std::size_t OutlineFiller::close_gaps() {
  constexpr Point left{-1, 0};
  constexpr Point up{0, -1};
  const auto across = [&](Border edge) { return edge == left_edge ? left : up; };
  const auto is_free = [this](Point cell) { return !stack_->is_wall(cell); };
  // All marked edges between free cells are found before any is walled, so order does not matter.
  for (const Border edge : {left_edge, top_edge}) {
    for_each_mark(edge, [&](Point cell) { return is_free(cell) && is_free(cell + across(edge)); });
  }
  std::size_t pairs = 0;
  for (const Border edge : {left_edge, top_edge}) {
    for_each_mark(edge, [&](Point cell) {
      stack_->lay(cell, wall);
      stack_->lay(cell + across(edge), wall);
      ++pairs;
      return false;
    });
  }
  for_each_mark(top_left_corner, [&](Point cell) {
    const bool is_open = is_free(cell);
    if (is_free(cell + left + up) == is_open && is_free(cell + left) != is_open &&
        is_free(cell + up) != is_open) {
      stack_->lay(is_open ? cell : cell + left, wall);
    }
    return false;
  });
  return pairs;
}

void OutlineFiller::count_work(std::uint64_t steps) {
  const std::uint64_t limit = 50'000'000 + (2 * stack_->extent().cell_count());
  steps_ += steps;
  if (steps_ > limit) {
    throw Error(concat("the shapes cover more than the limit of ", limit, " cells between them"));
  }
}

}  // namespace gridpath::tiled
