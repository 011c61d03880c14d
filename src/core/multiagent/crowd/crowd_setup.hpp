#pragma once

#include <utility>
#include <vector>

#include "multiagent/crowd/crowd_engine.hpp"

namespace gridpath::multiagent {

/// This holds what a crowd's user can see of it: the maps, the doors, and the units with their
/// orders. It holds nothing of the planning, so it stays the same from release to release.
struct CrowdSetup {
  struct UnitSetup {
    UnitId number = nobody;
    UnitTraits traits;
    Point at;
    double moved_until = 0;
    /// The order's quarry is an index in `units`.
    Order order;

    void archive(Archive& archive) { archive(number, traits, at, moved_until, order); }
  };

  CrowdSetup() = default;
  explicit CrowdSetup(const CrowdState& crowd);

  /// Gives a new engine the kinds of unit.
  void add_kinds_to(CrowdEngine& engine) const;
  /// Gives an engine that has only the kinds all the rest. A unit's id is its index in `units`.
  void add_units_to(CrowdEngine& engine) const;

  void archive(Archive& archive);

  /// These are the kinds' maps with every door open.
  std::vector<Grid> kinds;
  /// Each of these cells becomes a wall for a kind once the unit on it has left.
  std::vector<std::pair<Point, UnitKind>> closing;
  std::vector<Door> doors;
  std::vector<UnitSetup> units;
  Tick tick = 0;
  Pace pace = Pace::steps;
};

}  // namespace gridpath::multiagent
