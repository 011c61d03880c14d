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

/// Tells when a run has stopped getting anywhere.
class StallWatch {
 public:
  StallWatch(const World& world, std::uint64_t budget);

  /// A unit that stands on a cell for the first time since it got its goal is progress.
  void note_cell(std::size_t unit, Point cell);
  void note_new_goal(std::size_t unit, int tick);
  void note_tick(int tick, bool has_moved, Activity activity);

  [[nodiscard]] bool has_stalled() const {
    return fruitless_ > patience_ || (!has_repeats_ && still_ > longest_pause);
  }

  /// From this tick on nothing has moved, and nothing new was tried or has happened.
  [[nodiscard]] int quiet_since() const { return std::max(quiet_since_, last_news_); }

 private:
  /// Longer than a unit pauses between two tries.
  static constexpr int longest_pause = 8;

  Extent extent_;
  /// By this tick every event has happened at least once.
  int last_news_ = 0;
  bool has_repeats_ = false;
  std::int64_t patience_;
  std::vector<std::unordered_set<CellIndex>> visited_;
  int quiet_since_ = 0;
  int fruitless_ = 0;
  int still_ = 0;
};

}  // namespace gridpath
