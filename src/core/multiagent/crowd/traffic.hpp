#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "multiagent/crowd/holders.hpp"

namespace gridpath::world {

/// Where units stand, and the moves of one tick as they are decided one after another.
class Traffic {
 public:
  explicit Traffic(Extent extent) : standing_(extent), claims_(extent) {}

  // Only while nothing is decided.
  void place(UnitId unit, Point at, int size);
  void lift(UnitId unit) { standing_.set(area_of(unit, at(unit)), nobody); }

  [[nodiscard]] const Holders& standing() const { return standing_; }
  [[nodiscard]] UnitId standing_on(Point cell) const { return standing_[cell]; }
  [[nodiscard]] Point at(UnitId unit) const { return bodies_[unit].at; }
  /// A unit that has not decided stays.
  [[nodiscard]] Point next(UnitId unit) const { return bodies_[unit].next; }
  [[nodiscard]] bool has_decided(UnitId unit) const {
    return bodies_[unit].stays || next(unit) != at(unit);
  }

  /// Whether a move meets nothing that is decided: no shared cell, no swap and no crossing.
  [[nodiscard]] bool is_clear(UnitId unit, Point to) const;
  /// A unit that is not known to leave the cells which another would cover.
  [[nodiscard]] UnitId in_the_way(UnitId unit, Point to) const;

  /// The move must be clear.
  void move(UnitId unit, Point to);
  /// This is never taken back, so a unit fails only once in a tick. The moves that need its cells
  /// must be.
  void stay(UnitId unit);
  [[nodiscard]] std::size_t move_count() const { return movers_.size(); }
  void take_back_to(std::size_t count);

  /// Forgets all that is decided.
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
  Holders standing_;
  Holders claims_;
  std::vector<UnitId> movers_;
  std::vector<UnitId> stayers_;
};

/// Whether a cell's move passes through another's: `leaves(cell, heading)` tells of the others.
template <class Leaves>
[[nodiscard]] bool swaps_or_crosses(Point from, Point heading, Leaves leaves) {
  const auto [x, y] = heading;
  return leaves(from + heading, Point{-x, -y}) ||
         (x != 0 && y != 0 &&
          (leaves(from + Point{x, 0}, Point{-x, y}) || leaves(from + Point{0, y}, Point{x, -y})));
}

}  // namespace gridpath::world
