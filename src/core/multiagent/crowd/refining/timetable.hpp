#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "grid/area.hpp"
#include "grid/extent.hpp"
#include "grid/point.hpp"
#include "gridpath/crowd.hpp"
#include "multiagent/crowd/tile_table.hpp"

namespace gridpath::world {

/// Who has reserved each cell, and when.
class Timetable {
 public:
  static constexpr int for_ever = std::numeric_limits<int>::max() - 1;

  struct Stay {
    /// Both included.
    int first;
    int last;
    UnitId unit;
    /// The move that ends it.
    PackedPoint exit;
  };

  explicit Timetable(Extent extent) : stays_(extent) {}

  /// A cell for each tick, and the last for ever. It must meet no other unit's stays.
  void book(UnitId unit, int size, std::span<const Point> walk);
  void cancel(UnitId unit, int size, std::span<const Point> walk);

  /// The stays on the cells of a square, by their first ticks. It may use `scratch` to hold them.
  [[nodiscard]] std::span<const Stay> stays_on(Point corner, int size,
                                               std::vector<Stay>& scratch) const;
  /// Whether a unit leaves the cell with that heading, between the tick and the next.
  [[nodiscard]] bool is_left(Point cell, Point heading, int tick) const;

  /// Calls `visit` with the unit of each stay in the area that overlaps the ticks.
  template <class Visit>
  void for_each_holder(Area area, int first, int last, Visit visit) const {
    for_each_point(area, [&](Point cell) {
      for (const Stay& stay : stays_[cell]) {
        if (stay.first <= last && stay.last >= first) {
          visit(stay.unit);
        }
      }
    });
  }

 private:
  TileTable<std::vector<Stay>> stays_;
};

}  // namespace gridpath::world
