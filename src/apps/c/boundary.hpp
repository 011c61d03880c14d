#pragma once

#include <cstring>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "gridpath.h"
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

/// Stores the message of the exception being handled, and returns its code. Call it inside a
/// `catch`.
[[nodiscard]] gridpath_code note_failure() noexcept;

/// Runs `call`, and turns any exception into an error code.
template <class Call>
gridpath_code guarded(Call call) noexcept {
  try {
    call();
    return GRIDPATH_OK;
  } catch (...) {
    return note_failure();
  }
}

/// Returns what the pointer points to. Throws an `Error` if it is null.
template <class T>
T& non_null(T* pointer) {
  if (pointer == nullptr) {
    throw Error("a pointer that is needed is NULL");
  }
  return *pointer;
}

/// Stores the handle that `make` returns in `*made`, or null if that throws.
template <class Handle, class Make>
gridpath_code create(Handle** made, Make make) noexcept {
  return guarded([&] {
    non_null(made) = nullptr;
    *made = make();
  });
}

template <class T>
std::span<T> non_null(T* first, std::size_t count) {
  return {count == 0 ? nullptr : &non_null(first), count};
}

/// Throws unless the caller's `size` for an options struct could be right for this release or an
/// earlier one. `own_size` and `alignment` are the struct's in this release.
void require_known_size(std::size_t size, std::size_t own_size, std::size_t alignment);

/// Copies the caller's options, which may be null or shorter than this release's; missing fields
/// keep their defaults. A new field must therefore begin at the struct's former size, and not in
/// its former padding.
template <class Options>
Options options_from(const Options* options) {
  Options known{};
  if (options != nullptr) {
    std::size_t size = 0;
    std::memcpy(&size, options, sizeof size);
    require_known_size(size, sizeof known, alignof(Options));
    std::memcpy(&known, options, size);
  }
  return known;
}

template <class Options>
Workers workers_of(const Options& options) {
  using Task = std::function<void(std::size_t)>;
  Workers workers{.count = options.threads};
  if (options.run_tasks != nullptr) {
    workers.run = [options](std::size_t count, const Task& task) {
      const auto call = [](const void* data, std::size_t number) {
        (*static_cast<const Task*>(data))(number);
      };
      options.run_tasks(options.user, count, call, &task);
    };
  }
  return workers;
}

template <class Options>
std::function<bool()> should_stop_of(const Options& options) {
  return [options] {
    return options.should_stop != nullptr && options.should_stop(options.user) != 0;
  };
}

template <class Enum>
Enum enum_from(std::int32_t value, Enum last, const char* field) {
  if (value < 0 || value > static_cast<int>(last)) {
    throw Error(std::string(field) + " is none of its constants: " + std::to_string(value));
  }
  return static_cast<Enum>(value);
}

static_assert(sizeof(Point) == sizeof(gridpath_cell) && alignof(Point) == alignof(gridpath_cell));

inline std::span<const Point> points_of(const gridpath_cell* cells, std::size_t count) {
  return non_null(reinterpret_cast<const Point*>(cells), count);
}

inline void write_array(const std::vector<Point>& points, const gridpath_cell** cells,
                        size_t* count) {
  non_null(cells) = reinterpret_cast<const gridpath_cell*>(points.data());
  non_null(count) = points.size();
}

static_assert(sizeof(gridpath_point) == sizeof(PlanePoint));

inline void write_array(const std::vector<PlanePoint>& path, const gridpath_point** points,
                        size_t* count) {
  non_null(points) = reinterpret_cast<const gridpath_point*>(path.data());
  non_null(count) = path.size();
}

inline double cost_from(double cost) { return cost <= 0 ? wall : cost; }

/// This holds rules together with the heights and links that they point to.
struct OwnedRules {
  std::unique_ptr<const Elevation> elevation;
  std::unique_ptr<const Links> links;
  Rules rules;
};

[[nodiscard]] OwnedRules rules_of(const gridpath_options& options);
[[nodiscard]] std::vector<double> table_from(const double* costs, std::size_t count);
inline std::vector<double> table_from(const gridpath_grid& grid) {
  return table_from(grid.cost_of_class, grid.class_count);
}
/// Returns a view of the grid. `table` holds each terrain class's cost, and must outlive the view.
[[nodiscard]] GridView view_of(const gridpath_grid& grid, std::span<const double> table);

inline gridpath_cell cell_of(Point point) { return {point.x, point.y}; }
inline Point point_of(gridpath_cell cell) { return {cell.x, cell.y}; }
inline Link link_of(gridpath_link link) {
  return {point_of(link.from), point_of(link.to), link.cost, link.both != 0};
}
inline CellRect rect_of(gridpath_rect cells) {
  return {{cells.x, cells.y}, cells.width, cells.height};
}

}  // namespace gridpath::c
