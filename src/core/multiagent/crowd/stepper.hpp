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

/// This implements `Crowd`, without checking its input. In each tick, its parts take turns on one
/// `CrowdState`.
class Stepper {
 public:
  Stepper(const Grid& grid, Rules rules, CrowdSettings settings);
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;
  ~Stepper() = default;

  [[nodiscard]] const CrowdState& crowd() const { return crowd_; }
  [[nodiscard]] const CrowdSettings& settings() const { return settings_; }
  [[nodiscard]] UnitStatus status_of(const Unit& unit) const;

  UnitId add(Point at, UnitTraits traits, Tick ticks_to_wait);
  void remove(UnitId id);
  void assign(UnitId id, const Order& order);
  void set_cost(Point cell, double cost);
  TickReport step(std::uint64_t limit);

  /// Bars the cells of idle units and reviews all orders, as the start of a step does.
  void settle();
  /// Has the active units follow these paths, which are indexed by `UnitId`, until anything
  /// changes.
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
  /// While the units follow a plan from `follow`, this is their group.
  GroupId plan_ = no_group;
  std::vector<GroupId> moving_groups_;
};

}  // namespace gridpath::multiagent
