#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "gridpath/grid/area.hpp"
#include "gridpath/grid/extent.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/world/reserve/itinerary.hpp"
#include "gridpath/world/tile_table.hpp"

namespace gridpath {

/// Who has reserved each cell, and when.
class Timetable {
 public:
  static constexpr int for_ever = std::numeric_limits<int>::max() - 1;

  struct Stay {
    /// Both included.
    int first;
    int last;
    std::uint32_t unit;
    /// The move that ends it.
    PackedPoint exit;
  };

  Timetable(Extent extent, std::vector<int> sizes)
      : sizes_(std::move(sizes)), booked_(sizes_.size()), stays_(extent) {}

  /// In place of what the unit had. It must meet no other unit's stays.
  void book(std::size_t unit, Itinerary itinerary);
  void cancel(std::size_t unit);
  [[nodiscard]] const Itinerary& booked(std::size_t unit) const { return booked_[unit]; }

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

  /// Whether a unit rests on the cell for ever.
  [[nodiscard]] bool is_rested_on(Point cell) const {
    return !stays_[cell].empty() && stays_[cell].back().last == for_ever;
  }

 private:
  std::vector<int> sizes_;
  std::vector<Itinerary> booked_;
  TileTable<std::vector<Stay>> stays_;
};

}  // namespace gridpath
