#pragma once

#include "grid/area.hpp"
#include "gridpath/crowd.hpp"
#include "support/page_array.hpp"

namespace gridpath::world {

inline constexpr UnitId nobody = ~UnitId{0};

/// For each cell, a unit or `nobody`.
class Holders {
 public:
  explicit Holders(Extent extent) : extent_(extent), next_numbers_(extent.cell_count()) {}

  [[nodiscard]] UnitId operator[](Point cell) const {
    return next_numbers_[extent_.index_of(cell)] - 1;
  }
  void set(Area area, UnitId unit) {
    for_each_point(area, [&](Point cell) { next_numbers_[extent_.index_of(cell)] = unit + 1; });
  }

  /// The first holder in the area that passes the test.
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
  /// So that untouched pages, which are zero, mean `nobody`.
  PageArray<UnitId> next_numbers_;
};

}  // namespace gridpath::world
