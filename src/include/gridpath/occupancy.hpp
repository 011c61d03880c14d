#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gridpath/basics.hpp"

namespace gridpath {

/// This lists the cells that units stand on or have reserved. A search treats them as walls, apart
/// from the cells under its own unit and those that its unit has reserved.
class Occupancy {
 public:
  /// This is one occupied or reserved cell.
  struct Hold {
    Point cell;
    /// This names the unit that has reserved the cell. It has no value if the cell is occupied.
    std::optional<std::string> owner;
  };

  /// Records that a unit stands on the cell.
  void occupy(Point cell) { holds_.push_back({cell, std::nullopt}); }
  /// Records that only the unit named `owner` may enter the cell.
  void reserve(Point cell, std::string owner) { holds_.push_back({cell, std::move(owner)}); }
  /// True if no cell is occupied or reserved.
  [[nodiscard]] bool empty() const { return holds_.empty(); }
  /// Forgets all cells.
  void clear() { holds_.clear(); }

  /// Returns the occupied and reserved cells that block the unit named `unit`: all except its own
  /// reservations and the cells `own` on which it stands.
  [[nodiscard]] std::vector<Hold> barring(std::string_view unit, CellRect own) const;

 private:
  std::vector<Hold> holds_;
};

}  // namespace gridpath
