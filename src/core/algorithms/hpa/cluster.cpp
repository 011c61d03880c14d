#include "algorithms/hpa/cluster.hpp"

#include <algorithm>

#include "algorithms/hpa/entrances.hpp"
#include "search/heap_queue.hpp"
#include "search/open_entry.hpp"
#include "search/step_costs.hpp"

namespace gridpath {

Cluster::Cluster(const MoveGraph& graph, Area area, int spacing) : area_(area) {
  for (const auto& [from, to] : find_entrances(graph, area, spacing)) {
    add_crossing(from, to);
  }
  moves_.assign(waypoints_.size() * area.extent().cell_count(), no_route);
  costs_.resize(waypoints_.size() * crossings_.size());
  for (std::uint32_t exit = 0; exit < waypoints_.size(); ++exit) {
    const std::vector<double> costs = flood_from(graph, exit);
    for (std::size_t crossing = 0; crossing < crossings_.size(); ++crossing) {
      const double last_step =
          graph.exact_step_cost(waypoints_[crossings_[crossing].waypoint], crossings_[crossing].to);
      for (std::size_t entry = 0;
           crossings_[crossing].waypoint == exit && entry < waypoints_.size(); ++entry) {
        costs_[(entry * crossings_.size()) + crossing] = static_cast<float>(
            costs[area.extent().index_of(waypoints_[entry] - area.first)] + last_step);
      }
    }
  }
}

void Cluster::add_crossing(Point from, Point to) {
  const auto waypoint =
      static_cast<std::uint32_t>(std::ranges::find(waypoints_, pack(from)) - waypoints_.begin());
  if (waypoint == waypoints_.size()) {
    waypoints_.push_back(pack(from));
  }
  crossings_.push_back({waypoint, pack(to), 0});
}

std::vector<double> Cluster::flood_from(const MoveGraph& graph, std::uint32_t waypoint) {
  const Extent extent = area_.extent();
  const auto place_of = [&](Point cell) { return extent.index_of(cell - area_.first); };
  std::vector<double> costs(extent.cell_count(), wall);
  costs[place_of(waypoints_[waypoint])] = 0;
  HeapQueue open;
  for (open.reset({0, waypoints_[waypoint], 0}); !open.empty();) {
    const OpenEntry entry = open.pop();
    const double cost_here = costs[place_of(entry.at)];
    for (const Direction direction :
         entry.key == key_of(cost_here) ? graph.moves(entry.at) : DirectionSet()) {
      const Point next = entry.at + step(direction);
      const double cost = cost_here + graph.exact_step_cost(next, entry.at);
      if (area_.contains(next) && cost < costs[place_of(next)]) {
        costs[place_of(next)] = cost;
        moves_[(waypoint * extent.cell_count()) + place_of(next)] = opposite(direction);
        open.push({key_of(cost), pack(next), 0});
      }
    }
  }
  return costs;
}

std::size_t Cluster::bytes() const {
  return sizeof(Cluster) + std::span(waypoints_).size_bytes() + std::span(crossings_).size_bytes() +
         std::span(costs_).size_bytes() + moves_.size();
}

}  // namespace gridpath
