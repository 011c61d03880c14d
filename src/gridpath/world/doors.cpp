#include "gridpath/world/doors.hpp"

#include <algorithm>

#include "gridpath/grid/grid.hpp"

namespace gridpath {

void Doors::open(Point cell) {
  Terrain& terrain = situation_->terrain;
  if (std::erase(closing_, cell) > 0) {
    terrain.unbar(cell);
  } else if (!terrain.grid().is_free(cell)) {
    terrain.set_cost(cell, world_->open_cost(cell));
  } else {
    return;
  }
  doors_[number_of(cell)] = {State::open, situation_->tick};
  if (!hopeful_.grid().is_free(cell)) {
    hopeful_.set_cost(cell, world_->open_cost(cell));
  }
}

void Doors::close(Point cell) {
  Terrain& terrain = situation_->terrain;
  if (!terrain.grid().is_free(cell) || std::ranges::count(closing_, cell) > 0) {
    return;
  }
  doors_[number_of(cell)] = {State::closed, situation_->tick};
  if (is_stood_on(cell)) {
    terrain.bar(cell);
    closing_.push_back(cell);
  } else {
    terrain.set_cost(cell, wall);
  }
}

void Doors::close_vacated() {
  std::erase_if(closing_, [this](Point cell) {
    if (is_stood_on(cell)) {
      return false;
    }
    situation_->terrain.unbar(cell);
    situation_->terrain.set_cost(cell, wall);
    return true;
  });
}

bool Doors::lie_in(Area area) const {
  return any_point_of(area, [this](Point cell) { return doors_.contains(number_of(cell)); });
}

int Doors::ticks_closed(Area area) const {
  int earliest = situation_->tick;
  for_each_point(area, [&](Point cell) {
    if (const auto door = doors_.find(number_of(cell));
        door != doors_.end() && door->second.state == State::closed) {
      earliest = std::min(earliest, door->second.since);
    }
  });
  return situation_->tick - earliest;
}

bool Doors::is_stood_on(Point cell) const {
  return std::ranges::any_of(situation_->units,
                             [&](const Unit& unit) { return unit.area().contains(cell); });
}

}  // namespace gridpath
