#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "grid/area.hpp"
#include "grid/lattice.hpp"
#include "gridpath/crowd.hpp"
#include "multiagent/common/agent.hpp"
#include "support/page_array.hpp"

namespace gridpath::multiagent {

class CellOwners {
 public:
  explicit CellOwners(Extent extent)
      : extent_(extent), next_numbers_(PageArray<UnitId>::sparse(extent.cell_count())) {}

  [[nodiscard]] UnitId operator[](Point cell) const {
    return next_numbers_[extent_.index_of(cell)] - 1;
  }
  void set(Area area, UnitId unit) {
    for_each_point(area, [&](Point cell) { next_numbers_[extent_.index_of(cell)] = unit + 1; });
  }

  /// Returns the first unit that holds a cell of the area and passes the test, or `nobody`.
  template <class Test>
  [[nodiscard]] UnitId find(Area area, Test test) const {
    UnitId found = nobody;
    return any_point_of(area,
                        [&](Point cell) {
                          found = (*this)[cell];
                          return found != nobody && test(found);
                        })
               ? found
               : nobody;
  }
  [[nodiscard]] UnitId other_than(UnitId unit, Area area) const {
    return find(area, [unit](UnitId other) { return other != unit; });
  }

 private:
  Extent extent_;
  /// For each cell, this holds its unit's id plus 1, so that zeroed memory means `nobody`.
  PageArray<UnitId> next_numbers_;
};

/// This records where units stand, and the moves of one tick as they are decided one after another.
class Traffic {
 public:
  explicit Traffic(const Lattice& lattice)
      : lattice_(lattice), standing_(lattice.extent()), claims_(lattice.extent()) {}

  // `place` and `lift` put a unit on the map and take it off. Call them only between ticks.
  void place(UnitId unit, Point at, int size);
  void lift(UnitId unit) { standing_.set(area_of(unit, at(unit)), nobody); }

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  [[nodiscard]] const CellOwners& standing() const { return standing_; }
  [[nodiscard]] UnitId standing_on(Point cell) const { return standing_[cell]; }
  [[nodiscard]] Point at(UnitId unit) const { return bodies_[unit].at; }
  /// Returns the unit's next cell, which is its current cell until it decides to move.
  [[nodiscard]] Point next(UnitId unit) const { return bodies_[unit].next; }
  [[nodiscard]] bool has_decided(UnitId unit) const {
    return bodies_[unit].stays || next(unit) != at(unit);
  }

  /// True if the unit can step to `to` without colliding with any move or stay decided so far.
  [[nodiscard]] bool is_clear(UnitId unit, Point to) const;
  /// Returns another unit that blocks `unit` at `to` and has not decided to move, or `nobody`.
  [[nodiscard]] UnitId in_the_way(UnitId unit, Point to) const;

  /// Records that the unit will step to `to` in this tick. `is_clear` must be true for that step.
  void move(UnitId unit, Point to);
  /// Records that a unit stays put in this tick. That is never undone, so no unit is pushed in vain
  /// twice. The caller must undo any move into the unit's cells.
  void stay(UnitId unit);
  [[nodiscard]] std::size_t move_count() const { return movers_.size(); }
  void take_back_to(std::size_t count);

  /// Forgets all decided moves and stays.
  void clear();
  /// Puts each unit on the cell that it has decided to move to, and clears the decisions.
  void advance();

 private:
  struct Mover {
    Point at;
    Point next;
    int size = 0;
    bool stays = false;
  };

  [[nodiscard]] Area area_of(UnitId unit, Point at) const {
    return square_at(at, bodies_[unit].size);
  }

  Lattice lattice_;
  std::vector<Mover> bodies_;
  CellOwners standing_;
  CellOwners claims_;
  std::vector<UnitId> movers_;
  std::vector<UnitId> stayers_;
};

/// True if the step from `from` by the offset `heading` swaps with or crosses another unit's step.
/// `leaves(cell, offset)` must say whether another unit steps from that cell by that offset.
template <class Leaves>
[[nodiscard]] bool swaps_or_crosses(const Lattice& lattice, Point from, Point heading,
                                    Leaves leaves) {
  const auto [x, y] = heading;
  if (leaves(from + heading, Point{-x, -y})) {
    return true;
  }
  if (lattice.is_square()) {
    return x != 0 && y != 0 &&
           (leaves(from + Point{x, 0}, Point{-x, y}) || leaves(from + Point{0, y}, Point{x, -y}));
  }
  const std::optional<Direction> way = lattice.heading_between(from, from + heading);
  if (!way || !lattice.is_corner_step(*way)) {
    return false;
  }
  const std::optional<Point> left = lattice.neighbour(from, veer_left(*way));
  const std::optional<Point> right = lattice.neighbour(from, veer_right(*way));
  return left && right && (leaves(*left, *right - *left) || leaves(*right, *left - *right));
}

}  // namespace gridpath::multiagent
