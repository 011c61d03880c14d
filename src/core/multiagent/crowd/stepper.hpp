#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gridpath/crowd.hpp"
#include "multiagent/crowd/door_watch.hpp"
#include "multiagent/crowd/knots/knots.hpp"
#include "multiagent/crowd/routing/detours.hpp"
#include "multiagent/crowd/routing/dispatcher.hpp"
#include "multiagent/crowd/steering.hpp"

namespace gridpath::world {

/// How a unit stands at the end of a plan.
struct Arrival {
  std::optional<Point> place;
  bool is_hopeless = false;
  Headway headway;
};

/// A crowd without the checks of its input: the situation, and the parts that take turns on it.
class Stepper {
 public:
  Stepper(const Grid& grid, Rules rules, CrowdSettings settings);
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;
  ~Stepper() = default;

  [[nodiscard]] const Situation& situation() const { return situation_; }
  [[nodiscard]] const CrowdSettings& settings() const { return settings_; }
  [[nodiscard]] UnitStatus status_of(const Unit& unit) const;

  UnitId add(Point at, UnitTraits traits, Tick ticks_to_wait);
  void remove(UnitId id);
  void assign(UnitId id, const Errand& errand);
  void set_cost(Point cell, double cost);
  TickReport step(std::uint64_t budget);

  /// Brings the terrain up to date with the errands, as a step would.
  void settle();
  /// Has the units that are not idle follow these walks, by their ids, until anything changes.
  void follow(std::span<const std::vector<Point>> walks, std::span<const Arrival> arrivals);

 private:
  void drop_plan();
  void disband_finished();
  [[nodiscard]] Activity activity_of(const Unit& unit) const;

  CrowdSettings settings_;
  Situation situation_;
  DoorWatch doors_;
  Dispatcher dispatcher_;
  Detours detours_;
  Knots knots_;
  Steering steering_;
  std::vector<UnitId> spare_ids_;
  /// The party of all, while they follow one plan.
  Party plan_ = no_party;
  std::vector<Party> walking_;
};

}  // namespace gridpath::world
