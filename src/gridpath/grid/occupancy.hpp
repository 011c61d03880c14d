#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gridpath/grid/area.hpp"
#include "gridpath/grid/extent.hpp"

namespace gridpath {

/// The cells that other units stand on or have reserved.
class Occupancy {
 public:
  void occupy(Point cell) { holds_.push_back({cell, std::nullopt}); }
  void reserve(Point cell, std::string owner) { holds_.push_back({cell, std::move(owner)}); }
  /// The unit that asks. Its own reservations do not bar it.
  void act_as(std::string name) { asker_ = std::move(name); }

  /// Throws an `Error` if a cell lies outside the map.
  void require_within(Extent extent) const;

  /// The cells that are walls to a unit which stands on `own`.
  [[nodiscard]] std::vector<Point> barred_cells(Area own) const;
  /// Why such a unit may not cover `target`, such as "3,4 is reserved by 'ann'", or nothing.
  [[nodiscard]] std::optional<std::string> objection(Area own, Area target) const;

 private:
  struct Hold {
    Point cell;
    std::optional<std::string> owner;
  };

  [[nodiscard]] bool bars(const Hold& hold, Area own) const {
    return !own.contains(hold.cell) && (!hold.owner || hold.owner != asker_);
  }

  std::vector<Hold> holds_;
  std::optional<std::string> asker_;
};

}  // namespace gridpath
