#include "multiagent/crowd/ground.hpp"

#include <algorithm>

namespace gridpath::world {

void Ground::add_size(int size) {
  now_.add_size(size);
  hopeful_.add_size(size);
}

void Ground::set_cost(Point cell, double cost, const Traffic& traffic, Tick tick) {
  cost < wall ? open(cell, cost, tick) : close(cell, traffic, tick);
}

void Ground::open(Point cell, double cost, Tick tick) {
  const bool was_closing = std::erase(closing_, cell) > 0;
  if (was_closing) {
    now_.unbar(cell);
  }
  if (was_closing || !now_.grid().is_free(cell)) {
    doors_[extent().index_of(cell)] = {false, tick};
  }
  for (Terrain* const terrain : {&now_, &hopeful_}) {
    if (terrain->grid().cost(cell) != cost) {
      terrain->set_cost(cell, cost);
    }
  }
}

void Ground::close(Point cell, const Traffic& traffic, Tick tick) {
  if (!now_.grid().is_free(cell) || std::ranges::count(closing_, cell) > 0) {
    return;
  }
  doors_[extent().index_of(cell)] = {true, tick};
  if (closing_.capacity() < doors_.size()) {
    closing_.reserve(2 * doors_.size());
  }
  if (traffic.standing_on(cell) == nobody) {
    now_.set_cost(cell, wall);
  } else {
    now_.bar(cell);
    closing_.push_back(cell);
  }
}

void Ground::close_vacated(const Traffic& traffic) {
  std::erase_if(closing_, [&](Point cell) {
    if (traffic.standing_on(cell) != nobody) {
      return false;
    }
    now_.unbar(cell);
    now_.set_cost(cell, wall);
    return true;
  });
}

void Ground::set_barred(Area area, bool is_barred) {
  for (Terrain* const terrain : {&now_, &hopeful_}) {
    for_each_point(area,
                   [&](Point cell) { is_barred ? terrain->bar(cell) : terrain->unbar(cell); });
  }
}

bool Ground::has_door_in(Area area) const {
  return has_doors() && any_point_of(area, [this](Point cell) {
           return doors_.contains(extent().index_of(cell));
         });
}

Tick Ground::ticks_closed(Area area, Tick tick) const {
  Tick earliest = tick;
  for_each_point(area, [&](Point cell) {
    if (const auto door = doors_.find(extent().index_of(cell));
        door != doors_.end() && door->second.is_closed) {
      earliest = std::min(earliest, door->second.since);
    }
  });
  return tick - earliest;
}

}  // namespace gridpath::world
