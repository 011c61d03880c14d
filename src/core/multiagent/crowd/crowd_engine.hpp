#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gridpath/crowd.hpp"
#include "multiagent/crowd/moving/jam_resolver.hpp"
#include "multiagent/crowd/moving/steering.hpp"
#include "multiagent/crowd/routing/dispatcher.hpp"
#include "multiagent/crowd/routing/door_watch.hpp"
#include "multiagent/crowd/routing/route_search.hpp"

namespace gridpath::multiagent {

/// This is a unit's state at the end of a plan.
struct Arrival {
  std::optional<Point> place;
  bool is_unreachable = false;
  Progress progress;
};

/// This implements `Crowd`, without checking its input. In each tick it reviews orders and doors,
/// finds routes, resolves jams and moves the units, all on one shared `CrowdState`.
class CrowdEngine {
 public:
  CrowdEngine(const Grid& grid, Rules rules, CrowdSettings settings);
  CrowdEngine(const CrowdEngine&) = delete;
  CrowdEngine& operator=(const CrowdEngine&) = delete;
  ~CrowdEngine() = default;

  [[nodiscard]] const CrowdState& crowd() const { return crowd_; }
  [[nodiscard]] const CrowdSettings& settings() const { return settings_; }
  [[nodiscard]] UnitStatus status_of(const Unit& unit) const;

  UnitId add(Point at, UnitTraits traits, Tick ticks_to_wait);
  void remove(UnitId id);
  void assign(UnitId id, const Order& order);
  void set_cost(Point cell, double cost);
  /// Takes in that the links of these cells have changed.
  void note_links(std::span<const Area> cells);
  TickReport step(std::uint64_t limit);

  /// Marks idle units' cells as impassable and reviews all orders, without moving any unit.
  void settle();
  /// Has the active units follow `paths` until the map, a unit or an order changes. `arrivals`
  /// gives each unit's state at the end of its path. Both are indexed by `UnitId`.
  void follow(std::span<const std::vector<Point>> paths, std::span<const Arrival> arrivals);

 private:
  void drop_plan();
  void disband_finished();
  [[nodiscard]] Activity activity_of(const Unit& unit) const;

  CrowdSettings settings_;
  CrowdState crowd_;
  DoorWatch doors_;
  Dispatcher dispatcher_;
  Detours detours_;
  JamResolver jams_;
  Steering steering_;
  std::vector<UnitId> spare_ids_;
  /// This is the id of the group of units that follow the paths given to `follow`, or `no_group`.
  GroupId plan_ = no_group;
  std::vector<GroupId> moving_groups_;
};

}  // namespace gridpath::multiagent
