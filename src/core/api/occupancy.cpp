#include "gridpath/occupancy.hpp"

#include <algorithm>
#include <iterator>

#include "grid/area.hpp"

namespace gridpath {

std::vector<Occupancy::Hold> Occupancy::barring(std::string_view unit, CellRect own) const {
  std::vector<Hold> barring;
  std::ranges::copy_if(holds_, std::back_inserter(barring), [&](const Hold& hold) {
    return !area_of(own).contains(hold.cell) && hold.owner != unit;
  });
  return barring;
}

}  // namespace gridpath
