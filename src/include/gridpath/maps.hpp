#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "gridpath/basics.hpp"

namespace gridpath {

/// This is a map in memory. Its width and height are from 1 to 16,384 cells.
struct CostGrid {
  int width = 0;
  int height = 0;
  /// This holds each cell's cost, row by row: from 1e-9 to 1e9, or `wall`. `Rules` says how the
  /// cost of a step follows from these.
  std::vector<double> costs;
};

/// A view refers to the caller's own array of cells, without copying it. The constructor that gets
/// the view reads the array once, and throws an `Error` for an invalid size or cost. Its copy takes
/// a byte a cell, unless the map has over 256 different costs.
class GridView {
 public:
  /// Views a `CostGrid`. Throws an `Error` unless it has one cost for each cell.
  GridView(const CostGrid& grid);

  /// Views costs of any type of number, row by row. 0, `false`, negative numbers and infinity are
  /// walls.
  template <class Number>
    requires std::is_arithmetic_v<Number>
  GridView(const Number* costs, int width, int height)
      : GridView(costs, width, height, sizeof(Number), read_costs<Number>) {}

  /// Views classes of terrain, such as tile numbers, row by row. `cost_of_class` gives a cost or
  /// `wall` for each class.
  GridView(const std::uint8_t* classes, int width, int height,
           std::span<const double> cost_of_class)
      : GridView(classes, width, height, 1, nullptr) {
    cost_of_class_ = cost_of_class;
  }

  /// Returns a view whose cells lie `right` bytes apart in a row and `down` bytes apart in a
  /// column. Use it for padded rows, a member of a struct, or an array stored by columns or upside
  /// down.
  [[nodiscard]] GridView strided(std::ptrdiff_t right, std::ptrdiff_t down) const {
    GridView view = *this;
    view.right_ = right;
    view.down_ = down;
    return view;
  }

 private:
  friend struct ViewReader;
  using ReadRow = void (*)(const std::byte* first, std::ptrdiff_t stride, std::span<double> costs);

  GridView(const void* first, int width, int height, std::ptrdiff_t size, ReadRow read_row)
      : first_(static_cast<const std::byte*>(first)),
        width_(width),
        height_(height),
        right_(size),
        down_(size * width),
        read_row_(read_row) {}

  template <class Number>
  static void read_costs(const std::byte* first, std::ptrdiff_t stride, std::span<double> costs) {
    for (std::size_t x = 0; x < costs.size(); ++x) {
      Number number{};
      std::memcpy(&number, first + (static_cast<std::ptrdiff_t>(x) * stride), sizeof number);
      costs[x] = static_cast<double>(number);
    }
  }

  const std::byte* first_;
  int width_;
  int height_;
  std::ptrdiff_t right_;
  std::ptrdiff_t down_;
  /// This converts one row of numbers to costs. It is null if the cells hold classes of terrain.
  ReadRow read_row_;
  std::span<const double> cost_of_class_;
  bool zero_is_wall_ = true;
};

/// This is one change for `Pathfinder::set_costs`: a cell and its new cost.
struct CellCost {
  Point cell;
  double cost = wall;
};

/// This is one change for `TerrainMap::set_classes`: a cell and its new class of terrain.
struct CellClass {
  Point cell;
  std::uint8_t terrain = 0;
};

/// A terrain map holds a class of terrain for each cell. Pathfinders for different kinds of unit
/// share it, each with its own costs. A change reaches all of them, and must not overlap any call
/// on them or their searches.
class TerrainMap {
 public:
  /// Copies the classes, row by row. Throws an `Error` unless the size is valid and each cell has
  /// one class.
  TerrainMap(std::span<const std::uint8_t> classes, int width, int height);
  TerrainMap(TerrainMap&&) noexcept;
  TerrainMap& operator=(TerrainMap&&) noexcept;
  ~TerrainMap();

  /// Returns a cell's class of terrain. Throws an `Error` if the cell is outside the map.
  [[nodiscard]] std::uint8_t class_of(Point cell) const;
  /// Changes cells' classes; of two changes to one cell, the later counts. Throws an `Error` for a
  /// cell outside the map, or if a pathfinder on it lacks the feature `update` or a new class's
  /// cost.
  void set_classes(std::span<const CellClass> changes);
  /// Gives every cell of the rectangle one class. Throws as `set_classes` does.
  void fill(CellRect cells, std::uint8_t terrain);

 private:
  friend class Pathfinder;
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace gridpath
