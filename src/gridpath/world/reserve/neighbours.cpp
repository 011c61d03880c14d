#include "gridpath/world/reserve/neighbours.hpp"

#include <algorithm>
#include <utility>

#include "gridpath/world/reserve/timetable.hpp"

namespace gridpath {

void Neighbours::add_resting_on(std::span<const Point> route,
                                const std::function<bool(std::size_t)>& test) {
  for (const Point cell : route) {
    schedule_->timetable().for_each_holder(area_at(cell), Timetable::for_ever, Timetable::for_ever,
                                           [&](std::size_t unit) {
                                             if (test(unit)) {
                                               add(unit);
                                             }
                                           });
  }
}

void Neighbours::add_met_on(std::span<const Point> route, int departure, std::size_t count,
                            Random& random) {
  std::vector<std::size_t> met;
  const auto note = [&](std::size_t unit) { met.push_back(unit); };
  int tick = departure;
  for (const Point cell : route) {
    // The tick before catches a swap.
    schedule_->timetable().for_each_holder(
        area_at(cell), tick - 1, cell == route.back() ? Timetable::for_ever : tick + 1, note);
    ++tick;
  }
  random.shuffle(met);
  const std::size_t full = units_.size() + count;
  for (std::size_t place = 0; place < met.size() && units_.size() < full; ++place) {
    add(met[place]);
  }
}

void Neighbours::add_nearest(Point cell, std::size_t count) {
  std::vector<std::pair<int, std::size_t>> by_distance;
  by_distance.reserve(situation_->units.size());
  for (std::size_t unit = 0; unit < situation_->units.size(); ++unit) {
    by_distance.emplace_back(manhattan((*schedule_)[unit].cells.back() - cell), unit);
  }
  std::ranges::sort(by_distance);
  for (std::size_t place = 0; place < std::min(count, by_distance.size()); ++place) {
    add(by_distance[place].second);
  }
}

void Neighbours::add(std::size_t unit) {
  if (!situation_->units[unit].is_fixed && std::ranges::count(units_, unit) == 0) {
    units_.push_back(unit);
  }
}

}  // namespace gridpath
