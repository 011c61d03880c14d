#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <unordered_set>
#include <vector>

#include "grid/extent.hpp"
#include "grid/point.hpp"
#include "gridpath/crowd.hpp"
#include "simulate/world.hpp"

namespace gridpath {

class StallDetector {
 public:
  StallDetector(const World& world, std::uint64_t budget);

  /// Records where a unit is. Its first visit to a cell since it got its goal counts as progress.
  void note_cell(std::size_t unit, Point cell);
  void note_new_goal(std::size_t unit, int tick);
  void note_tick(int tick, bool has_moved, Activity activity);

  /// Returns about how many ticks the slowest move takes.
  [[nodiscard]] std::int64_t longest_move() const { return longest_move_; }
  [[nodiscard]] bool has_stalled() const {
    return ticks_without_progress_ > patience_ ||
           (!has_repeats_ && ticks_without_moves_ > longest_pause_);
  }

  /// Returns the tick since which no unit has moved or planned, and events have only repeated.
  [[nodiscard]] int quiet_since() const { return std::max(quiet_since_, last_new_event_); }

 private:
  Extent extent_;
  /// By this tick every event has happened at least once.
  int last_new_event_ = 0;
  bool has_repeats_ = false;
  std::int64_t longest_move_;
  /// A unit never pauses for more than this many ticks between two attempts to move.
  std::int64_t longest_pause_ = 8;
  std::int64_t patience_;
  std::vector<std::unordered_set<CellIndex>> visited_;
  int quiet_since_ = 0;
  int ticks_without_progress_ = 0;
  int ticks_without_moves_ = 0;
};

}  // namespace gridpath
