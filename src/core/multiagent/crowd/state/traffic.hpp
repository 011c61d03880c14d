#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "grid/area.hpp"
#include "gridpath/crowd.hpp"
#include "multiagent/common/agent.hpp"
#include "support/page_array.hpp"

namespace gridpath::multiagent {

/// This table holds a unit, or `nobody`, for each cell.
class CellOwners {
 public:
  explicit CellOwners(Extent extent) : extent_(extent), next_numbers_(extent.cell_count()) {}

  [[nodiscard]] UnitId operator[](Point cell) const {
    return next_numbers_[extent_.index_of(cell)] - 1;
  }
  void set(Area area, UnitId unit) {
    for_each_point(area, [&](Point cell) { next_numbers_[extent_.index_of(cell)] = unit + 1; });
  }

  /// Returns the first owner of a cell in the area that passes the test, or `nobody`.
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
  /// This holds each owner's id plus 1, so that untouched pages of zeros mean `nobody`.
  PageArray<UnitId> next_numbers_;
};

/// This records where units stand, and the moves of one tick as they are decided one after another.
class Traffic {
 public:
  explicit Traffic(Extent extent) : standing_(extent), claims_(extent) {}

  // `place` and `lift` put a unit on the map and take it off. Call them only between ticks.
  void place(UnitId unit, Point at, int size);
  void lift(UnitId unit) { standing_.set(area_of(unit, at(unit)), nobody); }

  [[nodiscard]] const CellOwners& standing() const { return standing_; }
  [[nodiscard]] UnitId standing_on(Point cell) const { return standing_[cell]; }
  [[nodiscard]] Point at(UnitId unit) const { return bodies_[unit].at; }
  /// Returns the unit's next cell, which is its current cell until it decides to move.
  [[nodiscard]] Point next(UnitId unit) const { return bodies_[unit].next; }
  [[nodiscard]] bool has_decided(UnitId unit) const {
    return bodies_[unit].stays || next(unit) != at(unit);
  }

  /// True if a move neither shares a cell with, swaps with nor crosses any decided move or stay.
  [[nodiscard]] bool is_clear(UnitId unit, Point to) const;
  /// Returns a unit that is not yet leaving the cells which `unit` would cover at `to`, or
  /// `nobody`.
  [[nodiscard]] UnitId in_the_way(UnitId unit, Point to) const;

  /// Records a move, for which `is_clear` must be true.
  void move(UnitId unit, Point to);
  /// Records that a unit stays. A stay is never taken back, so a unit fails only once in a tick.
  /// The caller must take back any move into the unit's cells.
  void stay(UnitId unit);
  [[nodiscard]] std::size_t move_count() const { return movers_.size(); }
  void take_back_to(std::size_t count);

  /// Forgets all decided moves and stays.
  void clear();
  /// Carries the moves out, and begins the next tick.
  void advance();

 private:
  struct Body {
    Point at;
    Point next;
    int size = 0;
    bool stays = false;
  };

  [[nodiscard]] Area area_of(UnitId unit, Point at) const {
    return square_at(at, bodies_[unit].size);
  }

  std::vector<Body> bodies_;
  CellOwners standing_;
  CellOwners claims_;
  std::vector<UnitId> movers_;
  std::vector<UnitId> stayers_;
};

/// True if a step swaps with or crosses another step. `leaves(cell, heading)` must say whether
/// another unit leaves that cell with that heading.
template <class Leaves>
[[nodiscard]] bool swaps_or_crosses(Point from, Point heading, Leaves leaves) {
  const auto [x, y] = heading;
  return leaves(from + heading, Point{-x, -y}) ||
         (x != 0 && y != 0 &&
          (leaves(from + Point{x, 0}, Point{-x, y}) || leaves(from + Point{0, y}, Point{x, -y})));
}

}  // namespace gridpath::multiagent
