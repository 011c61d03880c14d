#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gridpath/basics.hpp"

namespace gridpath {

/// The cells that units stand on or have reserved. To a unit they are walls, apart from those under
/// it and those that it has reserved itself.
class Occupancy {
 public:
  struct Hold {
    Point cell;
    /// Nothing if a unit stands there.
    std::optional<std::string> owner;
  };

  void occupy(Point cell) { holds_.push_back({cell, std::nullopt}); }
  void reserve(Point cell, std::string owner) { holds_.push_back({cell, std::move(owner)}); }
  [[nodiscard]] bool empty() const { return holds_.empty(); }
  void clear() { holds_.clear(); }

  /// Those that are walls to the unit of this name, which covers `own`.
  [[nodiscard]] std::vector<Hold> barring(std::string_view unit, CellRect own) const;

 private:
  std::vector<Hold> holds_;
};

}  // namespace gridpath
