#include "gridpath/world/reserve/briefing.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "gridpath/grid/area.hpp"
#include "gridpath/world/tile_table.hpp"

namespace gridpath {

std::vector<std::size_t> Briefing::update() {
  const std::vector<Unit>& units = situation_->units;
  const bool has_terrain_changed = terrain_changes() != situation_->terrain.changes().count();
  if (!has_terrain_changed && std::ranges::equal(units, wanted_, {}, &Unit::target)) {
    return {};
  }
  terrain_.catch_up_with(situation_->terrain, terrain_changes_);
  terrain_changes_ = situation_->terrain.changes().count();
  std::ranges::transform(units, wanted_.begin(), &Unit::target);
  const std::vector<std::optional<Point>> before = std::exchange(targets_, share_out_targets());
  std::vector<std::size_t> changed;
  for (std::size_t unit = 0; unit < units.size(); ++unit) {
    if (before[unit] != targets_[unit]) {
      changed.push_back(unit);
    }
    if (before[unit] != targets_[unit] || has_terrain_changed) {
      tables_[unit].reset();
    }
  }
  return changed;
}

DistanceTable* Briefing::table_of(std::size_t unit) {
  if (const std::optional<Point> target = targets_[unit]; target && !tables_[unit]) {
    tables_[unit] =
        std::make_unique<DistanceTable>(footing_of(unit), *target, situation_->units[unit].at);
  }
  return tables_[unit].get();
}

/// The nearest unit gets a target, and then keeps it.
std::vector<std::optional<Point>> Briefing::share_out_targets() const {
  const std::vector<Unit>& units = situation_->units;
  std::vector<std::tuple<bool, int, std::size_t>> claims;
  for (std::size_t unit = 0; unit < units.size(); ++unit) {
    if (const std::optional<Point> target = wanted_[unit]) {
      claims.emplace_back(target != targets_[unit], manhattan(*target - units[unit].at), unit);
    }
  }
  std::ranges::sort(claims);
  TileTable<bool> taken(terrain_.grid().extent());
  std::vector<std::optional<Point>> targets(units.size());
  for (const auto& [is_new, distance, unit] : claims) {
    const Area area = square_at(wanted_[unit].value_or(Point{}), units[unit].size)
                          .grown(0, 0, terrain_.grid().extent());
    if (!any_point_of(area, [&](Point cell) { return taken[cell]; })) {
      for_each_point(area, [&](Point cell) { taken.edit(cell) = true; });
      targets[unit] = wanted_[unit];
    }
  }
  return targets;
}

}  // namespace gridpath
