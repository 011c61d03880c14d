#pragma once

#include <span>
#include <string>
#include <vector>

#include "c/gridpath.h"
#include "gridpath/pathfinder.hpp"

// NOLINTBEGIN(readability-identifier-naming): the C header names them.
struct gridpath_terrain : gridpath::TerrainMap {
  using TerrainMap::TerrainMap;
};
struct gridpath_finder : gridpath::Pathfinder {
  using Pathfinder::Pathfinder;
};
struct gridpath_occupancy : gridpath::Occupancy {};
// NOLINTEND(readability-identifier-naming)

namespace gridpath::c {

/// Inside a `catch`. Keeps the message, and gives the code.
[[nodiscard]] gridpath_code note_failure() noexcept;

template <class Call>
gridpath_code guarded(Call call) noexcept {
  try {
    call();
    return GRIDPATH_OK;
  } catch (...) {
    return note_failure();
  }
}

template <class T>
T& given(T* pointer) {
  if (pointer == nullptr) {
    throw Error("a pointer that is needed is NULL");
  }
  return *pointer;
}

template <class T>
std::span<const T> given(const T* first, std::size_t count) {
  return {count == 0 ? nullptr : &given(first), count};
}

/// Once a struct has grown, its earlier sizes must be taken too.
template <class Options>
Options options_from(const Options* options) {
  Options known{};
  if (options != nullptr) {
    if (options->size != sizeof known) {
      throw Error(
          "set the options' size to that of their struct, in a header no newer than this library");
    }
    known = *options;
  }
  return known;
}

template <class Enum>
Enum one_of(std::int32_t value, Enum last, const char* field) {
  if (value < 0 || value > static_cast<int>(last)) {
    throw Error(std::string(field) + " is none of its constants: " + std::to_string(value));
  }
  return static_cast<Enum>(value);
}

static_assert(sizeof(Point) == sizeof(gridpath_cell) && alignof(Point) == alignof(gridpath_cell));

inline std::span<const Point> points_of(const gridpath_cell* cells, std::size_t count) {
  return given(reinterpret_cast<const Point*>(cells), count);
}

inline void hand_over(const std::vector<Point>& points, const gridpath_cell** cells,
                      size_t* count) {
  given(cells) = reinterpret_cast<const gridpath_cell*>(points.data());
  given(count) = points.size();
}

inline double cost_from(double cost) { return cost <= 0 ? wall : cost; }
[[nodiscard]] Rules rules_of(const gridpath_options& options);
[[nodiscard]] std::vector<double> table_from(const double* costs, std::size_t count);
/// `table` has the costs of the grid's classes, and must outlive the view.
[[nodiscard]] GridView view_of(const gridpath_grid& grid, std::span<const double> table);

inline gridpath_cell cell_of(Point point) { return {point.x, point.y}; }
inline Point point_of(gridpath_cell cell) { return {cell.x, cell.y}; }
inline CellRect rect_of(gridpath_rect cells) {
  return {{cells.x, cells.y}, cells.width, cells.height};
}

}  // namespace gridpath::c
