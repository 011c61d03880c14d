#include "gridpath/world/terrain.hpp"

#include "gridpath/grid/area.hpp"

namespace gridpath {

Terrain::Terrain(const World& world) : grid_(world.grid), bars_(grid_.extent()) {
  for (const UnitSpec& unit : world.units) {
    graphs_.try_emplace(unit.size, grid_, world.rules_for(unit.size));
  }
}

void Terrain::catch_up_with(const Terrain& other) {
  while (changes_.size() < other.changes_.size()) {
    apply(other.changes_[changes_.size()]);
  }
}

void Terrain::apply(Change change) {
  changes_.push_back(change);
  bars_.edit(change.cell) += change.bars;
  const CellIndex cell = grid_.extent().index_of(change.cell);
  if (change.bars > 0) {
    barred_.insert(cell);
  } else if (change.bars < 0) {
    barred_.erase(barred_.find(cell));
  } else {
    grid_.set_cost(change.cell, change.cost);
    for (auto& [size, graph] : graphs_) {
      graph.update(grid_, square_at(change.cell, 1));
    }
  }
}

}  // namespace gridpath
