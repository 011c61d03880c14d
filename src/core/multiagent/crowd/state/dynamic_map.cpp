#include "multiagent/crowd/state/dynamic_map.hpp"

#include <algorithm>

#include "grid/area.hpp"

namespace gridpath::multiagent {

void SizedGraphs::set_cost(Point cell, double cost) {
  grid_.set_cost(cell, cost);
  for (auto& [size, graph] : graphs_) {
    if (grid_.has_costs() && !graph.has_costs()) {
      graph = MoveGraph(grid_, graph.rules());
    } else {
      graph.update(grid_, square_at(cell, 1));
    }
  }
}

void MapState::add_bars(Point cell, int count) {
  changes_.add(cell);
  bars_[grid().extent().index_of(cell)] += count;
  bar_count_ += count;
}

void DynamicMap::add_size(int size) {
  now_.add_size(size);
  doors_open_.add_size(size);
}

void DynamicMap::set_cost(Point cell, double cost, const Traffic& traffic, Tick tick) {
  cost < wall ? open(cell, cost, tick) : close(cell, traffic, tick);
}

void DynamicMap::open(Point cell, double cost, Tick tick) {
  const bool was_closing = std::erase(closing_, cell) > 0;
  if (was_closing) {
    now_.unbar(cell);
  }
  if (was_closing || !now_.grid().is_free(cell)) {
    doors_[extent().index_of(cell)] = {false, tick};
  }
  if (!doors_open_.grid().is_free(cell)) {
    components_.clear();
  }
  for (MapState* const map : {&now_, &doors_open_}) {
    if (map->grid().cost(cell) != cost) {
      map->set_cost(cell, cost);
    }
  }
}

void DynamicMap::close(Point cell, const Traffic& traffic, Tick tick) {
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

void DynamicMap::close_vacated(const Traffic& traffic) {
  std::erase_if(closing_, [&](Point cell) {
    if (traffic.standing_on(cell) != nobody) {
      return false;
    }
    now_.unbar(cell);
    now_.set_cost(cell, wall);
    return true;
  });
}

void DynamicMap::note_links(Point cell) {
  now_.note_links(cell);
  doors_open_.note_links(cell);
  components_.clear();
}

bool DynamicMap::has_way_back(int size, Point from, Point to) const {
  const MoveGraph& graph = doors_open_.graph(size);
  if (graph.has_step(to, from)) {
    return true;
  }
  const StrongComponents& components = components_.try_emplace(size, graph).first->second;
  return components.of(from) == components.of(to);
}

void DynamicMap::set_barred(Area area, bool is_barred) {
  for (MapState* const map : {&now_, &doors_open_}) {
    for_each_point(area, [&](Point cell) { is_barred ? map->bar(cell) : map->unbar(cell); });
  }
}

bool DynamicMap::has_door_in(Area area) const {
  return has_doors() && any_point_of(area, [this](Point cell) {
           return doors_.contains(extent().index_of(cell));
         });
}

Tick DynamicMap::ticks_closed(Area area, Tick tick) const {
  Tick earliest = tick;
  for_each_point(area, [&](Point cell) {
    if (const auto door = doors_.find(extent().index_of(cell));
        door != doors_.end() && door->second.is_closed) {
      earliest = std::min(earliest, door->second.since);
    }
  });
  return tick - earliest;
}

}  // namespace gridpath::multiagent
