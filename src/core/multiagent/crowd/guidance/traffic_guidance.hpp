#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "multiagent/crowd/state/crowd_state.hpp"
#include "search/ring_queue.hpp"

namespace gridpath::multiagent {

/// A window holds the cost from each cell near a unit to the last cell of its route that is near,
/// under the prices of `RouteFlows`. So a unit that is pushed aside knows its best way on.
class CostWindow {
 public:
  static constexpr int radius = 6;

  /// Returns the cost from a cell to the window's exit, or `wall` if the window knows no way.
  [[nodiscard]] double cost_from(Point cell) const {
    return Extent{side, side}.contains(cell - corner_) ? costs_[place_of(cell)] : wall;
  }
  /// Makes the route lead from a cell with a known cost to the exit, and on as before.
  void lead(Route& route, Point from) const;

  void archive(Archive& archive) {
    archive(corner_, exit_, steps_after_exit_, routes_, changes_, made_at_, is_current_, costs_,
            directions_);
  }

 private:
  friend class TrafficGuidance;
  static constexpr int side = (2 * radius) + 1;

  [[nodiscard]] std::size_t place_of(Point cell) const {
    return Extent{side, side}.index_of(cell - corner_);
  }

  Point corner_;
  Point exit_;
  std::size_t steps_after_exit_ = 0;
  /// These are the unit's count of routes and the map's count of changes when the window was made.
  std::size_t routes_ = 0;
  std::size_t changes_ = 0;
  Tick made_at_ = 0;
  bool is_current_ = false;
  std::array<float, side * side> costs_{};
  /// This holds each cell's first step towards the exit.
  std::array<Direction, side * side> directions_{};
};

/// Under the planner `traffic`, this keeps a `CostWindow` for each unit that is under way, and the
/// crowd's `RouteFlows` in step with the routes. Its work for each unit is bounded.
class TrafficGuidance {
 public:
  explicit TrafficGuidance(CrowdState& crowd) : crowd_(&crowd) {}

  /// Makes the outdated windows again. It is called in each tick, before the units move.
  void update();
  /// Returns the unit's window, or null if it has none.
  [[nodiscard]] const CostWindow* window_of(UnitId unit) const {
    return unit < windows_.size() && windows_[unit].is_current_ ? &windows_[unit] : nullptr;
  }

  void archive(Archive& archive) { archive(windows_); }

 private:
  [[nodiscard]] bool fits(const CostWindow& window, const Unit& unit) const;
  void renew(CostWindow& window, Unit& unit);
  void fill(CostWindow& window, const Unit& unit);

  CrowdState* crowd_;
  std::vector<CostWindow> windows_;
  RingQueue open_;
};

}  // namespace gridpath::multiagent
