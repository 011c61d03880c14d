#include "simulate/stall_detector.hpp"

#include <algorithm>

namespace gridpath {

StallDetector::StallDetector(const World& world, std::uint64_t budget)
    : extent_(world.grid.extent()), visited_(world.units.size()) {
  std::int64_t longest_period = 0;
  for (const Event& event : world.events) {
    last_new_event_ = std::max(last_new_event_, event.tick);
    longest_period = std::max<std::int64_t>(longest_period, event.every);
  }
  has_repeats_ = longest_period > 0;
  // Wait enough ticks without progress to cross the map, be turned back a few times and search it.
  patience_ = 100 + (4 * (extent_.width + extent_.height)) + (12 * longest_period) +
              static_cast<std::int64_t>(8 * extent_.cell_count() / budget);
  longest_move_ = std::ranges::max(world.units, {}, &UnitSpec::period).period;
  if (world.pace == Pace::terrain) {
    longest_move_ *= 1 + static_cast<std::int64_t>(2 * world.grid.costs().range().dearest);
    longest_pause_ += longest_move_;
  }
  patience_ *= longest_move_;
}

void StallDetector::note_cell(std::size_t unit, Point cell) {
  if (visited_[unit].insert(extent_.index_of(cell)).second) {
    ticks_without_progress_ = 0;
  }
}

void StallDetector::note_new_goal(std::size_t unit, int tick) {
  visited_[unit].clear();
  quiet_since_ = tick;
}

void StallDetector::note_tick(int tick, bool has_moved, Activity activity) {
  const bool counts = activity != Activity::working && tick >= last_new_event_;
  ticks_without_progress_ += counts ? 1 : 0;
  ticks_without_moves_ =
      counts && activity == Activity::none && !has_moved ? ticks_without_moves_ + 1 : 0;
  if (has_moved || activity == Activity::working) {
    quiet_since_ = tick + 1;
  }
}

}  // namespace gridpath
