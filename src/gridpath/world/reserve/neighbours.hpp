#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "gridpath/generate/random.hpp"
#include "gridpath/grid/area.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/world/reserve/schedule.hpp"
#include "gridpath/world/situation.hpp"

namespace gridpath {

/// Picks the units that are to be planned again together with one.
class Neighbours {
 public:
  Neighbours(const Situation& situation, const Schedule& schedule, std::size_t unit)
      : situation_(&situation), schedule_(&schedule), units_{unit} {}

  /// The first is the unit itself.
  [[nodiscard]] const std::vector<std::size_t>& units() const { return units_; }

  /// Those that come to rest on a route, if they pass the test.
  void add_resting_on(std::span<const Point> route, const std::function<bool(std::size_t)>& test);
  /// Up to `count` of those that the unit would meet if it went along the route from `departure`
  /// and stayed at its end.
  void add_met_on(std::span<const Point> route, int departure, std::size_t count, Random& random);
  /// Those that come to rest nearest to a cell.
  void add_nearest(Point cell, std::size_t count);

 private:
  void add(std::size_t unit);
  [[nodiscard]] Area area_at(Point cell) const {
    return square_at(cell, situation_->units[units_.front()].size);
  }

  const Situation* situation_;
  const Schedule* schedule_;
  std::vector<std::size_t> units_;
};

}  // namespace gridpath
