#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "grid/bit_matrix.hpp"
#include "multiagent/crowd/state/crowd_state.hpp"
#include "multiagent/crowd/state/tick_budget.hpp"

namespace gridpath::multiagent {

/// This breadth-first search finds the cells that a unit could reach if every door were open, and
/// which of them lie nearest to its goal. Other units that stand on those cells share the result.
class Reach {
 public:
  explicit Reach(const CrowdState& crowd) : crowd_(&crowd), is_reached_(crowd.map.extent()) {}

  /// True if an earlier search has shown that the unit cannot reach the cell.
  [[nodiscard]] bool rules_out(const Unit& unit, Point cell) const {
    return serves(unit) && expanded_ == cells_.size() && !contains(cell);
  }

  /// Begins or resumes a search for a unit that has a goal.
  void start(const Unit& unit, Point target);
  /// Returns `found` once the target is reached, and `no_path` once all cells are known.
  [[nodiscard]] Status advance(TickBudget& budget);
  void forget();

  [[nodiscard]] bool contains(Point cell) const { return is_reached_.test(cell); }
  /// After `no_path`, returns the cell nearest to the goal, and of several that nearest to `from`.
  [[nodiscard]] Point nearest(Point from) const;
  /// Returns the map's count of openings when the search began.
  [[nodiscard]] std::size_t openings() const { return openings_; }
  /// True if the map has changed since the search began.
  [[nodiscard]] bool is_outdated() const {
    return changes_ != crowd_->map.doors_open().changes().count();
  }

  void archive(Archive& archive);

 private:
  [[nodiscard]] bool serves(const Unit& unit) const;
  void add(Point cell);
  void measure(Point cell);

  const CrowdState* crowd_;
  Body body_;
  Tick began_at_ = 0;
  std::size_t openings_ = 0;
  std::size_t changes_ = 0;
  BitMatrix is_reached_;
  std::vector<PackedPoint> cells_;
  std::size_t expanded_ = 0;
  Point target_;
  /// Of the first `measured_` cells, those in `nearest_` are the nearest to `goal_`.
  Point goal_;
  std::size_t measured_ = 0;
  std::vector<Point> nearest_;
  double least_distance_ = wall;
};

}  // namespace gridpath::multiagent
