#include "gridpath/world/route_search.hpp"

#include <algorithm>
#include <utility>

#include "gridpath/grid/direction.hpp"
#include "gridpath/search/heap_queue.hpp"
#include "gridpath/search/heuristic.hpp"
#include "gridpath/search/length.hpp"
#include "gridpath/world/footing.hpp"
#include "gridpath/world/prices.hpp"
#include "gridpath/world/task.hpp"
#include "gridpath/world/tile_table.hpp"

namespace gridpath {
namespace {

constexpr Length last_resort = Length{1} << 48;

/// Not every planner can get a unit past one that is at rest.
constexpr Length passing_a_unit = last_resort / 64;

struct RouteNode {
  Length price = no_way;
  Direction arrival = north;
  bool is_closed = false;
};

Point offset_to(Area area, Point from) {
  return Point{std::clamp(from.x, area.first.x, area.end.x - 1),
               std::clamp(from.y, area.first.y, area.end.y - 1)} -
         from;
}

std::vector<Point> route_to(Point end, Point start, const TileTable<RouteNode>& nodes) {
  std::vector<Point> route{end};
  while (route.back() != start) {
    route.push_back(route.back() - step(nodes[route.back()].arrival));
  }
  std::ranges::reverse(route);
  return route;
}

TileTable<bool> cells_rested_on(const Situation& situation, std::size_t asking) {
  TileTable<bool> cells(situation.terrain.grid().extent());
  for (std::size_t unit = 0; unit < situation.units.size(); ++unit) {
    constexpr int long_halt = 4;
    const Unit& other = situation.units[unit];
    if (unit != asking && (other.is_resting() || situation.tick - other.moved_at > long_halt)) {
      for_each_point(other.area(), [&](Point cell) { cells.edit(cell) = true; });
    }
  }
  return cells;
}

Length door_price(const Doors& doors, Footing now, Point from, Direction direction,
                  bool will_wait) {
  if (now.allows(from, direction)) {
    return 0;
  }
  const Area near = square_at(from, now.size()).grown(1, 1, now.graph().extent());
  return (doors.ticks_closed(near) * straight_length) + (will_wait ? 0 : last_resort);
}

}  // namespace

Task<std::vector<Point>> find_route(const Situation& situation, const Doors& doors,
                                    std::size_t unit, RouteWish wish, Worker& worker) {
  const Point start = situation.units[unit].at;
  const Footing hopeful(doors.hopeful(), situation.units[unit].size);
  const Estimator<Length> estimate = price_estimator(hopeful.graph());
  TileTable<RouteNode> nodes(hopeful.graph().extent());
  nodes.edit(start).price = 0;
  const TileTable<bool> rested_on = cells_rested_on(situation, unit);
  HeapQueue open;
  for (open.reset({estimate(offset_to(wish.ends, start)), pack(start), 0}); !open.empty();) {
    const Point at = open.pop().at;
    if (std::exchange(nodes.edit(at).is_closed, true)) {
      continue;
    }
    if (wish.ends.contains(at) && wish.accepts(at)) {
      co_return route_to(at, start, nodes);
    }
    co_await worker.expansion();
    for (const Direction direction : hopeful.graph().moves(at)) {
      const Point to = at + step(direction);
      const bool meets_unit =
          any_point_of(square_at(to, hopeful.size()), [&](Point cell) { return rested_on[cell]; });
      const Length price =
          nodes[at].price + (meets_unit ? passing_a_unit : 0) +
          step_price(hopeful.graph(), at, direction) +
          door_price(doors, situation.footing_of(unit), at, direction, wish.will_wait);
      const bool is_passable =
          hopeful.allows(at, direction) && !square_at(to, hopeful.size()).overlaps(wish.shunned);
      if (is_passable && price < nodes[to].price && !nodes[to].is_closed) {
        nodes.edit(to) = {price, direction};
        open.push({price + estimate(offset_to(wish.ends, to)), pack(to), 0});
      }
    }
  }
  co_return std::vector<Point>();
}

}  // namespace gridpath
