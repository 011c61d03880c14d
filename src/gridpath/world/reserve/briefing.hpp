#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "gridpath/grid/point.hpp"
#include "gridpath/world/footing.hpp"
#include "gridpath/world/reserve/distance_table.hpp"
#include "gridpath/world/situation.hpp"
#include "gridpath/world/terrain.hpp"
#include "gridpath/world/world.hpp"

namespace gridpath {

/// The terrain and the targets as they were when a job began. They hold still while it is spread
/// over ticks, or a door that swings faster than a search could keep it from ever ending.
class Briefing {
 public:
  Briefing(const World& world, const Situation& situation)
      : situation_(&situation),
        terrain_(world),
        wanted_(world.units.size()),
        targets_(world.units.size()),
        tables_(world.units.size()) {}

  /// Takes over the present, and returns the units whose targets have changed.
  std::vector<std::size_t> update();

  [[nodiscard]] std::size_t terrain_changes() const { return terrain_changes_; }
  [[nodiscard]] Footing footing_of(std::size_t unit) const {
    return {terrain_, situation_->units[unit].size};
  }
  /// Of several units that want the same cells, only one has them as its target.
  [[nodiscard]] std::optional<Point> target_of(std::size_t unit) const { return targets_[unit]; }
  /// Null for a unit without a target.
  [[nodiscard]] DistanceTable* table_of(std::size_t unit);

 private:
  [[nodiscard]] std::vector<std::optional<Point>> share_out_targets() const;

  const Situation* situation_;
  Terrain terrain_;
  std::size_t terrain_changes_ = 0;
  std::vector<std::optional<Point>> wanted_;
  std::vector<std::optional<Point>> targets_;
  std::vector<std::unique_ptr<DistanceTable>> tables_;
};

}  // namespace gridpath
