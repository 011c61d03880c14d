#include "api/connectivity.hpp"

#include "api/prepared_map.hpp"

namespace gridpath {
namespace {

Grid with_own_cells(Grid grid) {
  grid.own_cells();
  return grid;
}

}  // namespace

std::vector<bool> reachable_from(const MoveGraph& graph, Point start) {
  std::vector<bool> is_reached(graph.extent().cell_count());
  std::vector<Point> open{start};
  is_reached[graph.extent().index_of(start)] = true;
  while (!open.empty()) {
    const Point cell = open.back();
    open.pop_back();
    graph.for_each_neighbour(cell, Flow::from, [&](Point next) {
      if (!is_reached[graph.extent().index_of(next)]) {
        is_reached[graph.extent().index_of(next)] = true;
        open.push_back(next);
      }
    });
  }
  return is_reached;
}

Connectivity::Connectivity(const PreparedMap& map)
    : grid_(with_own_cells(map.grid())),
      graph_(grid_, map.choice().rules()),
      regions_(graph_),
      changes_seen_(map.changes()),
      floods_{{{Flow::from, BitMatrix(grid_.extent())}, {Flow::to, BitMatrix(grid_.extent())}}} {}

bool Connectivity::catch_up(const PreparedMap& map) {
  const Links* const links = map.choice().rules().links;
  if ((map.grid().has_costs() && !graph_.has_costs()) ||
      graph_.links() != (links == nullptr ? nullptr : &LinkTable::of(*links))) {
    return false;
  }
  while (changes_seen_ < map.changes()) {
    const Area area = map.next_change(changes_seen_);
    for_each_point(area, [&](Point cell) { grid_.set_cost(cell, map.grid().cost(cell)); });
    regions_.update(graph_.update(grid_, area));
  }
  return true;
}

bool Connectivity::has_path(Query query) {
  if (!graph_.open().test(query.start) || !graph_.open().test(query.goal)) {
    return false;
  }
  OverheadBudget unlimited = OverheadBudget::unlimited();
  regions_.recount(regions_.closings(), unlimited);
  return regions_.may_connect(query.start, query.goal) &&
         (regions_are_exact() || floods_meet(query));
}

bool Connectivity::has_path_with(std::span<const Point> walls, Query query) {
  std::vector<CellCost> before;
  before.reserve(walls.size());
  const auto set_cost = [this](Point cell, double cost) {
    grid_.set_cost(cell, cost);
    graph_.update(grid_, square_at(cell, 1));
  };
  for (const Point cell : walls) {
    before.push_back({cell, grid_.cost(cell)});
    set_cost(cell, wall);
  }
  const bool is_joined =
      graph_.open().test(query.start) && graph_.open().test(query.goal) && floods_meet(query);
  for (; !before.empty(); before.pop_back()) {
    set_cost(before.back().cell, before.back().cost);
  }
  return is_joined;
}

std::optional<Point> Connectivity::nearest_open(Point cell, std::optional<Point> from) {
  if (from && has_path({*from, cell})) {
    return cell;
  }
  if (from && !has_path({*from, *from})) {
    return std::nullopt;
  }
  const std::vector<bool> is_reached =
      from && !regions_are_exact() ? reachable_from(graph_, *from) : std::vector<bool>();
  return graph_.lattice().nearest_cell(cell, from.value_or(cell), max_side, [&](Point other) {
    if (!is_reached.empty()) {
      return static_cast<bool>(is_reached[graph_.extent().index_of(other)]);
    }
    return graph_.open().test(other) && (!from || regions_.may_connect(*from, other));
  });
}

/// The two floods take turns, so an end that is shut into a small room is found out quickly.
bool Connectivity::floods_meet(Query query) {
  const std::array ends{query.start, query.goal};
  const auto reach = [&](std::size_t side, Point cell) {
    Flood& flood = floods_[side];
    flood.is_reached.set(cell, true);
    flood.reached.push_back(pack(cell));
    flood.open.push({static_cast<std::uint64_t>(manhattan(ends[1 - side] - cell)), pack(cell), 0});
    return floods_[1 - side].is_reached.test(cell);
  };
  for (Flood& flood : floods_) {
    for (; !flood.reached.empty(); flood.reached.pop_back()) {
      flood.is_reached.set(flood.reached.back(), false);
    }
    flood.open.clear();
  }
  bool have_met = reach(0, query.start) || reach(1, query.goal);
  for (std::size_t side = 0; !have_met && !floods_[side].open.empty(); side = 1 - side) {
    Flood& flood = floods_[side];
    graph_.for_each_neighbour(flood.open.pop().at, flood.flow, [&](Point next) {
      have_met = have_met || (!flood.is_reached.test(next) && reach(side, next));
    });
  }
  return have_met;
}

}  // namespace gridpath
