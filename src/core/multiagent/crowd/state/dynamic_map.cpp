#include "multiagent/crowd/state/dynamic_map.hpp"

#include <algorithm>

#include "grid/area.hpp"
#include "support/sort.hpp"

namespace gridpath::multiagent {

void DynamicMap::add_kind(Grid grid) {
  now_.add_kind(grid);
  doors_open_.add_kind(grid);
  terrain_.push_back(std::move(grid));
  for (const Door& door : doors()) {
    refresh(door.cell);
  }
}

void DynamicMap::add_body(Body body) {
  now_.add_body(body);
  doors_open_.add_body(body);
}

void DynamicMap::expect_cost(UnitKind kind, double cost) {
  terrain_[kind].expect_cost(cost);
  now_.expect_cost(kind, cost);
  doors_open_.expect_cost(kind, cost);
}

void DynamicMap::set_cost(Point cell, double cost, std::optional<UnitKind> only) {
  for (UnitKind kind = 0; kind < kind_count(); ++kind) {
    if (only.value_or(kind) == kind) {
      terrain_[kind].set_cost(cell, cost);
    }
  }
  if (is_wall_for_all(cell)) {
    doors_.erase(extent().index_of(cell));
  }
  refresh(cell);
}

void DynamicMap::set_door(const Door& door) {
  const auto [known, is_new] = doors_.try_emplace(extent().index_of(door.cell), door);
  if (is_new || known->second.is_closed != door.is_closed) {
    known->second = door;
    refresh(door.cell);
  }
}

void DynamicMap::refresh(Point cell) {
  const bool is_occupied = traffic_->standing_on(cell) != nobody;
  for (MapState* const map : {&now_, &doors_open_}) {
    const bool is_shut = map == &now_ && is_closed_door(cell);
    bool must_wait = false;
    for (UnitKind kind = 0; kind < kind_count(); ++kind) {
      const double before = map->grid(kind).cost(cell);
      const double cost = is_shut ? wall : terrain_[kind].cost(cell);
      if (cost != before && cost == wall && is_occupied) {
        must_wait = true;
      } else if (cost != before) {
        map->set_cost(kind, cell, cost);
        if (map == &doors_open_ && std::max(cost, before) == wall) {
          components_.clear();
        }
      }
    }
    map->set_closing(cell, must_wait);
  }
}

void DynamicMap::close_vacated() {
  for (std::size_t left = now_.closing().size(); left > 0; --left) {
    refresh(now_.closing()[left - 1]);
  }
}

void DynamicMap::note_links(Point cell) {
  now_.note_links(cell);
  doors_open_.note_links(cell);
  components_.clear();
}

void DynamicMap::set_barred(Area area, bool is_barred) {
  for (MapState* const map : {&now_, &doors_open_}) {
    for_each_point(area, [&](Point cell) { map->set_barred(cell, is_barred); });
  }
}

bool DynamicMap::is_wall_for_all(Point cell) const {
  return std::ranges::none_of(terrain_, [cell](const Grid& grid) { return grid.is_free(cell); });
}

bool DynamicMap::has_way_back(Body body, Point from, Point to) const {
  const MoveGraph& graph = doors_open_.graph(body);
  if (graph.has_step(to, from)) {
    return true;
  }
  const StrongComponents& components = components_.try_emplace(body, graph).first->second;
  return components.of(from) == components.of(to);
}

std::vector<Door> DynamicMap::doors() const {
  std::vector<Door> doors;
  doors.reserve(doors_.size());
  for (const auto& [cell, door] : doors_) {
    doors.push_back(door);
  }
  sort_range(doors, {}, [this](const Door& door) { return extent().index_of(door.cell); });
  return doors;
}

bool DynamicMap::is_closed_door(Point cell) const {
  const auto door = doors_.find(extent().index_of(cell));
  return door != doors_.end() && door->second.is_closed;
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

void DynamicMap::archive(Archive& archive) {
  for (const Door& door : archive.copy(doors())) {
    doors_[extent().index_of(door.cell)] = door;
  }
  for (UnitKind kind = 0; kind < kind_count(); ++kind) {
    archive.differences(terrain_[kind], doors_open_.grid(kind));
  }
  now_.archive(archive, doors_open_);
  doors_open_.archive(archive, doors_open_);
}

}  // namespace gridpath::multiagent
