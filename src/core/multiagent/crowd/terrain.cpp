#include "multiagent/crowd/terrain.hpp"

#include "grid/area.hpp"

namespace gridpath::world {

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

void Terrain::add_bars(Point cell, int count) {
  changes_.add(cell);
  bars_[grid().extent().index_of(cell)] += count;
  bar_count_ += count;
}

}  // namespace gridpath::world
