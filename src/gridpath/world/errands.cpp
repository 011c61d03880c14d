#include "gridpath/world/errands.hpp"

#include <algorithm>

#include "gridpath/world/terrain.hpp"

namespace gridpath {

Errands::Errands(const World& world, Situation& situation, Doors& doors)
    : situation_(&situation), doors_(&doors), worker_(situation.should_stop) {
  for (std::size_t unit = 0; unit < world.units.size(); ++unit) {
    const bool is_roused =
        errands_.emplace_back(situation, doors, unit, world.units[unit]).is_roused();
    if (!is_roused) {
      set_fixed(situation.units[unit], true);
    }
  }
}

void Errands::rouse() {
  for (std::size_t unit = 0; unit < errands_.size(); ++unit) {
    if (situation_->units[unit].is_fixed && errands_[unit].is_roused()) {
      set_fixed(situation_->units[unit], false);
    }
  }
}

void Errands::set_fixed(Unit& unit, bool is_fixed) {
  unit.is_fixed = is_fixed;
  for (Terrain* const terrain : {&situation_->terrain, &doors_->hopeful()}) {
    for_each_point(unit.area(),
                   [&](Point cell) { is_fixed ? terrain->bar(cell) : terrain->unbar(cell); });
  }
}

void Errands::set_targets(std::uint64_t& budget) {
  for (std::size_t unit = 0; unit < errands_.size(); ++unit) {
    if (!situation_->units[unit].is_fixed) {
      errands_[unit].review(lets_quarry_come(unit));
      errands_[unit].set_target();
    }
  }
  worker_.run(budget, [this] { return next_job(); });
}

std::optional<Worker::Job> Errands::next_job() {
  for (std::size_t tried = 0; tried < errands_.size(); ++tried) {
    turn_ = (turn_ + 1) % errands_.size();
    if (errands_[turn_].needs_route()) {
      return errands_[turn_].seek_route(worker_);
    }
  }
  return std::nullopt;
}

/// Of two that chase each other, one must stand still at the end, or they would circle for ever.
bool Errands::lets_quarry_come(std::size_t unit) const {
  const std::optional<std::size_t> quarry = errands_[unit].quarry();
  if (!quarry || *quarry < unit || errands_[*quarry].quarry() != unit) {
    return false;
  }
  const Unit& other = situation_->units[*quarry];
  return other.target && distance_between(situation_->units[unit].area(), other.area()) <= 4;
}

Activity Errands::activity() const {
  if (std::ranges::any_of(errands_, &Errand::is_waiting_by_choice)) {
    return Activity::working;
  }
  if (!worker_.is_busy()) {
    return Activity::none;
  }
  return errands_[turn_].has_found_no_route() ? Activity::retrying : Activity::working;
}

}  // namespace gridpath
