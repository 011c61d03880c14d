#pragma once

#include <cstdint>
#include <deque>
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
  /// If the unit cannot reach its goal, this is the nearest cell that it can, or its own.
  std::optional<Point> nearest;
  Progress progress;
};

/// This implements `Crowd`, without checking its input. In each tick it reviews orders and doors,
/// finds routes, resolves jams and moves the units, all on one shared `CrowdState`.
class CrowdEngine {
 public:
  /// Makes a crowd whose map has no kind of unit yet.
  CrowdEngine(Extent extent, Rules rules, CrowdSettings settings);
  CrowdEngine(const CrowdEngine&) = delete;
  CrowdEngine& operator=(const CrowdEngine&) = delete;
  ~CrowdEngine() = default;

  [[nodiscard]] const CrowdState& crowd() const { return crowd_; }
  [[nodiscard]] const CrowdSettings& settings() const { return settings_; }
  [[nodiscard]] UnitStatus status_of(const Unit& unit) const;

  UnitKind add_kind(Grid map);
  /// Adds a unit that its user will know by `number`, and returns its `Unit::id`.
  UnitId add(UnitId number, Point at, UnitTraits traits, double moved_until);
  void remove(UnitId id);
  void assign(UnitId id, const Order& order);
  /// Sets a cell's cost for one kind of unit, or for all.
  void set_cost(Point cell, double cost, std::optional<UnitKind> only);
  void set_door(const Door& door);
  /// Takes in that the links of these cells have changed.
  void note_links(std::span<const Area> cells);
  void set_pace(Pace pace);
  /// Sets the count of ticks, in a crowd that has no units yet.
  void set_tick(Tick tick) { crowd_.tick = tick; }
  /// Plays one tick, with at most `limit` expansions, and in about `time` if that is given.
  TickReport step(std::uint64_t limit, std::optional<Nanoseconds> time = std::nullopt);

  /// Passes how the crowd differs from a new one that has its kinds of unit, and no units.
  void archive(Archive& archive);

  /// Marks idle units' cells as impassable and reviews all orders, without moving any unit.
  void settle();
  /// Has the active units follow `paths` until the map, a unit or an order changes. `arrivals`
  /// gives each unit's state at the end of its path. Both are indexed by `UnitId`.
  void follow(std::span<const std::vector<Point>> paths, std::span<const Arrival> arrivals);

 private:
  void drop_plan();
  void expect_unit(UnitKind kind);
  void disband_finished();
  [[nodiscard]] Activity activity_of(const Unit& unit) const;

  CrowdSettings settings_;
  /// These are the kinds' maps as they were given. All other copies share their cells until an
  /// edit.
  std::deque<Grid> first_maps_;
  CrowdState crowd_;
  DoorWatch doors_;
  Dispatcher dispatcher_;
  Detours detours_;
  JamResolver jams_;
  TrafficGuidance guidance_;
  Steering steering_;
  std::vector<UnitId> spare_ids_;
  /// This is the id of the group of units that follow the paths given to `follow`, or `no_group`.
  GroupId plan_ = no_group;
  std::vector<GroupId> moving_groups_;
  /// This counts the units that have ever been added of each kind.
  std::vector<std::size_t> added_;
  /// The last step that had a time limit took this long after its searches.
  Nanoseconds time_to_move_ = 0;
};

}  // namespace gridpath::multiagent
