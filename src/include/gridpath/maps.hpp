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

/// A map in memory.
struct CostGrid {
  int width = 0;
  int height = 0;
  /// Row by row, what each cell costs: from 0.001 to 10,000, or `wall`. `Rules` says how a step is
  /// priced from that.
  std::vector<double> costs;
};

/// A caller's own array. It is read once, by the constructor that it is given to, which keeps a
/// byte for each cell unless the map has over 256 different costs.
class GridView {
 public:
  GridView(const CostGrid& grid);

  /// Costs of any type of number. 0, negative numbers and infinity are walls, so `false` is one.
  template <class Number>
    requires std::is_arithmetic_v<Number>
  GridView(const Number* costs, int width, int height)
      : GridView(costs, width, height, sizeof(Number), read_costs<Number>) {}

  /// Classes of terrain, such as tile numbers, with a cost or `wall` for each.
  GridView(const std::uint8_t* classes, int width, int height,
           std::span<const double> cost_of_class)
      : GridView(classes, width, height, 1, nullptr) {
    cost_of_class_ = cost_of_class;
  }

  /// For padded rows, a field of a struct, or an array that is stored by columns or upside down:
  /// the bytes from a cell to its right neighbour, and to the one below it.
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
  /// Null for classes.
  ReadRow read_row_;
  std::span<const double> cost_of_class_;
  bool zero_is_wall_ = true;
};

struct CellCost {
  Point cell;
  double cost = wall;
};

struct CellClass {
  Point cell;
  std::uint8_t terrain = 0;
};

/// One map for many kinds of unit: a class of terrain for each cell, which the pathfinders that are
/// made from it share. A change reaches all of them, so each needs the feature `update`, and it
/// must overlap no call on any of them or their searches.
class TerrainMap {
 public:
  /// Copies the classes, which lie row by row.
  TerrainMap(std::span<const std::uint8_t> classes, int width, int height);
  TerrainMap(TerrainMap&&) noexcept;
  TerrainMap& operator=(TerrainMap&&) noexcept;
  ~TerrainMap();

  [[nodiscard]] std::uint8_t class_of(Point cell) const;
  /// Of two changes to one cell, the later counts.
  void set_classes(std::span<const CellClass> changes);
  void fill(CellRect cells, std::uint8_t terrain);

 private:
  friend class Pathfinder;
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace gridpath
