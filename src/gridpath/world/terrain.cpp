#include "gridpath/world/terrain.hpp"

#include "gridpath/grid/area.hpp"

namespace gridpath {

Terrain::Terrain(const World& world)
    : grid_(world.grid), bars_(grid_.extent()), changes_(grid_.extent()) {
  for (const UnitSpec& unit : world.units) {
    graphs_.try_emplace(unit.size, grid_, world.rules_for(unit.size));
  }
}

void Terrain::set_cost(Point cell, double cost) {
  changes_.add(cell);
  grid_.set_cost(cell, cost);
  for (auto& [size, graph] : graphs_) {
    graph.update(grid_, square_at(cell, 1));
  }
}

void Terrain::catch_up_with(const Terrain& other, std::size_t earlier) {
  for (const Point cell : other.changes_.cells_since(earlier)) {
    set_cost(cell, other.grid_.cost(cell));
    add_bars(cell, other.bars_[cell] - bars_[cell]);
  }
}

void Terrain::add_bars(Point cell, int count) {
  changes_.add(cell);
  bars_.edit(cell) += count;
  if (is_barred(cell)) {
    barred_.insert(grid_.extent().index_of(cell));
  } else {
    barred_.erase(grid_.extent().index_of(cell));
  }
}

}  // namespace gridpath
