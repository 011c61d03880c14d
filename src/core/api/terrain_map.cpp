#include <algorithm>
#include <array>

#include "api/prepared_map.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

using Borrowers = std::vector<std::shared_ptr<PreparedMap>>;

/// Returns those of `all`, the maps that share a `TerrainMap`, that still exist. Throws an `Error`
/// unless each can be changed and has a cost for every class of terrain up to `highest`.
Borrowers checked_borrowers(std::span<const std::weak_ptr<PreparedMap>> all, std::uint8_t highest) {
  Borrowers borrowers;
  for (const std::weak_ptr<PreparedMap>& borrower : all) {
    if (const std::shared_ptr<PreparedMap> map = borrower.lock()) {
      map->require_changeable();
      if (highest >= map->grid().costs().cost_of_class().size()) {
        throw Error(concat("a pathfinder on this map has no cost for the class ", highest));
      }
      borrowers.push_back(map);
    }
  }
  return borrowers;
}

}  // namespace

TerrainMap::TerrainMap(std::span<const std::uint8_t> classes, int width, int height)
    : state_(std::make_shared<State>()) {
  state_->extent = {width, height};
  require_cells(state_->extent, classes.size());
  state_->classes.assign(classes.begin(), classes.end());
}

TerrainMap::TerrainMap(TerrainMap&&) noexcept = default;
TerrainMap& TerrainMap::operator=(TerrainMap&&) noexcept = default;
TerrainMap::~TerrainMap() = default;

std::uint8_t TerrainMap::class_of(Point cell) const {
  require_inside(state_->extent, cell, "the cell");
  return state_->classes[state_->extent.index_of(cell)];
}

void TerrainMap::set_classes(std::span<const CellClass> changes) {
  std::vector<Area> areas;
  std::uint8_t highest = 0;
  for (const auto [cell, terrain] : changes) {
    areas.push_back(area_on(state_->extent, {cell}));
    highest = std::max(highest, terrain);
  }
  const Borrowers borrowers = checked_borrowers(state_->borrowers, highest);
  for (const auto [cell, terrain] : changes) {
    state_->classes[state_->extent.index_of(cell)] = terrain;
  }
  for (const auto& map : borrowers) {
    map->follow(areas);
  }
}

void TerrainMap::fill(CellRect cells, std::uint8_t terrain) {
  const Area area = area_on(state_->extent, cells);
  const Borrowers borrowers = checked_borrowers(state_->borrowers, terrain);
  for_each_point(area,
                 [&](Point cell) { state_->classes[state_->extent.index_of(cell)] = terrain; });
  for (const auto& map : borrowers) {
    map->follow(std::array{area});
  }
}

}  // namespace gridpath
