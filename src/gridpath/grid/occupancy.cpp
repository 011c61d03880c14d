#include "gridpath/grid/occupancy.hpp"

#include "gridpath/grid/extent.hpp"
#include "gridpath/support/text.hpp"

namespace gridpath {

void Occupancy::require_within(Extent extent) const {
  for (const Hold& hold : holds_) {
    require_inside(extent, hold.cell, hold.owner ? "the reserved cell" : "the occupied cell");
  }
}

std::vector<Point> Occupancy::barred_cells(Area own) const {
  std::vector<Point> cells;
  for (const Hold& hold : holds_) {
    if (bars(hold, own)) {
      cells.push_back(hold.cell);
    }
  }
  return cells;
}

std::optional<std::string> Occupancy::objection(Area own, Area target) const {
  for (const Hold& hold : holds_) {
    if (bars(hold, own) && target.contains(hold.cell)) {
      return to_string(hold.cell) +
             (hold.owner ? " is reserved by " + quote(*hold.owner) : " is occupied");
    }
  }
  return std::nullopt;
}

}  // namespace gridpath
