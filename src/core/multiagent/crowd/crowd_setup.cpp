#include "multiagent/crowd/crowd_setup.hpp"

namespace gridpath::multiagent {
namespace {

void archive_grid(Archive& archive, Grid& grid) {
  const CellCosts& costs = grid.costs();
  const Extent extent = archive.copy(grid.extent());
  const bool has_costs = archive.copy(grid.has_costs());
  const double least = archive.copy(archive.is_reading() ? 1 : grid.cheapest_cost());
  const auto copy = [&archive](auto values) {
    return archive.copy(std::vector(values.begin(), values.end()));
  };
  const std::vector classes = copy(costs.classes());
  const std::vector cost_of_class = copy(costs.cost_of_class());
  const std::vector doubles = copy(costs.doubles());
  if (!archive.is_reading()) {
    return;
  }
  Archive::require(classes.size() + doubles.size() == extent.cell_count());
  grid =
      copy_of(doubles.empty() ? GridView(classes.data(), extent.width, extent.height, cost_of_class)
                              : GridView(doubles.data(), extent.width, extent.height));
  grid.expect_cost(least);
  if (has_costs) {
    grid.expect_cost(max_fixed_point_cost);
  }
}

}  // namespace

CrowdSetup::CrowdSetup(const CrowdState& crowd)
    : doors(crowd.map.doors()), tick(crowd.tick), pace(crowd.pace) {
  for (UnitKind kind = 0; kind < crowd.map.kind_count(); ++kind) {
    kinds.push_back(crowd.map.doors_open().grid(kind));
    for (const Point cell : crowd.map.doors_open().closing()) {
      if (!crowd.map.terrain(kind).is_free(cell)) {
        closing.emplace_back(cell, kind);
      }
    }
  }
  std::vector<UnitId> indexes;
  for (const Unit& unit : crowd.units) {
    indexes.push_back(static_cast<UnitId>(units.size()));
    if (unit.exists()) {
      units.push_back({unit.number, unit.traits, unit.at, unit.moved_until, unit.latest_order()});
    }
  }
  for (UnitSetup& unit : units) {
    unit.order.quarry = unit.order.quarry == nobody ? nobody : indexes[unit.order.quarry];
  }
}

void CrowdSetup::add_kinds_to(CrowdEngine& engine) const {
  for (const Grid& grid : kinds) {
    engine.add_kind(grid);
  }
}

void CrowdSetup::add_units_to(CrowdEngine& engine) const {
  engine.set_tick(tick);
  engine.set_pace(pace);
  for (const UnitSetup& unit : units) {
    engine.add(unit.number, unit.at, unit.traits, unit.moved_until);
  }
  for (UnitId id = 0; id < units.size(); ++id) {
    engine.assign(id, units[id].order);
  }
  for (const auto& [cell, kind] : closing) {
    engine.set_cost(cell, wall, kind);
  }
  for (const Door& door : doors) {
    engine.set_door(door);
  }
}

void CrowdSetup::archive(Archive& archive) {
  kinds.resize(archive.count(kinds.size()));
  for (Grid& grid : kinds) {
    archive_grid(archive, grid);
  }
  archive(closing, doors, units, tick, pace);
}

}  // namespace gridpath::multiagent
