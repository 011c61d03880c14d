#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "gridpath/grid/extent.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/world/tile_table.hpp"

namespace gridpath {

/// The moves of one tick, as they are decided one unit after another.
class Traffic {
 public:
  static constexpr std::size_t nobody = std::numeric_limits<std::size_t>::max();

  Traffic(Extent extent, std::vector<int> sizes)
      : sizes_(std::move(sizes)), standing_(extent, nobody), claims_(extent, nobody) {}

  /// Begins a tick in which no unit has decided.
  void reset(std::span<const Point> cells);

  /// Whether a move meets none that is decided: no shared cell, no swap and no crossing.
  [[nodiscard]] bool is_clear(std::size_t unit, Point to) const;
  /// A unit on the cells that another would cover, which has yet to decide.
  [[nodiscard]] std::size_t undecided_at(std::size_t unit, Point to) const;
  /// It takes the cells even from a unit that has claimed them; see `is_sound`.
  void decide(std::size_t unit, Point to);
  void undo(std::size_t unit);

  [[nodiscard]] bool has_decided(std::size_t unit) const { return decided_[unit]; }
  /// Whether every unit has decided, and has kept its cells.
  [[nodiscard]] bool is_sound() const;
  [[nodiscard]] const std::vector<Point>& now() const { return now_; }
  /// A unit that has not decided stays.
  [[nodiscard]] const std::vector<Point>& next() const { return next_; }

 private:
  [[nodiscard]] bool leaves(Point cell, Point heading, std::size_t other_than) const;
  void mark(TileTable<std::size_t>& table, std::size_t unit, Point at, std::size_t holder);

  std::vector<int> sizes_;
  std::vector<Point> now_;
  std::vector<Point> next_;
  std::vector<bool> decided_;
  TileTable<std::size_t> standing_;
  TileTable<std::size_t> claims_;
};

/// Whether a cell's move passes through another's: `leaves(cell, heading)` tells of the others.
template <class Leaves>
[[nodiscard]] bool swaps_or_crosses(Point from, Point heading, Leaves leaves) {
  const auto [x, y] = heading;
  return leaves(from + heading, Point{-x, -y}) ||
         (x != 0 && y != 0 &&
          (leaves(from + Point{x, 0}, Point{-x, y}) || leaves(from + Point{0, y}, Point{x, -y})));
}

}  // namespace gridpath
