#include "multiagent/crowd/routing/place_search.hpp"

#include <utility>

namespace gridpath::multiagent {

void PlaceSearch::start(const Unit& unit, bool keeps_to_reach) {
  const std::size_t changes = crowd_->map.now().changes().count();
  if (closed_.empty() || centre_ != unit.aim() || body_ != unit.body() || changes_ != changes) {
    for (; !closed_.empty(); closed_.pop_back()) {
      is_closed_.set(closed_.back().at, false);
    }
    open_.reset({0, pack(unit.aim()), 0});
  }
  if (closed_.empty() || keeps_to_reach || keeps_to_reach_ || releases_ != crowd_->releases) {
    taken_ = 0;
  }
  unit_ = unit.id;
  body_ = unit.body();
  centre_ = unit.aim();
  keeps_to_reach_ = keeps_to_reach;
  changes_ = changes;
  releases_ = crowd_->releases;
}

bool PlaceSearch::is_vacant(Point cell) const {
  const MapState& map = crowd_->map.doors_open();
  const Unit& unit = crowd_->units[unit_];
  const Area area = unit.area_at(cell);
  return unit.open_door_moves.graph().open().test(cell) &&
         crowd_->places.other_than(unit_, area) == nobody &&
         (!keeps_to_reach_ || reach_->contains(cell)) &&
         !any_point_of(area, [&](Point part) { return map.is_barred(part); });
}

Status PlaceSearch::advance(TickBudget& budget) {
  // If no reachable cell is among this many, then walls are in the way, and not only idle units.
  const std::size_t most_in_vain = 64 + (8 * crowd_->units.size() * body_.size * body_.size);
  while (true) {
    while (taken_ < closed_.size() && !is_vacant(closed_[taken_].at)) {
      ++taken_;
    }
    if (taken_ < closed_.size() && (open_.empty() || open_.least_key() > closed_[taken_].key)) {
      return Status::found;
    }
    if (open_.empty() || (keeps_to_reach_ && taken_ > most_in_vain)) {
      return Status::no_path;
    }
    if (is_closed_.test(open_.least().at)) {
      open_.pop();
    } else if (budget.take_one()) {
      expand(open_.pop());
    } else {
      return Status::searching;
    }
  }
}

void PlaceSearch::expand(const OpenEntry& entry) {
  // A cell behind a closed door comes after all others.
  constexpr Length through_door = Length{1} << 48;
  const Unit& unit = crowd_->units[unit_];
  const Point at = entry.at;
  is_closed_.set(at, true);
  closed_.push_back(entry);
  unit.open_door_moves.graph().for_each_neighbour(at, Flow::to, [&](Point from) {
    if (!is_closed_.test(from)) {
      const Length length = octile_length(crowd_->lattice().steps_between(from, at));
      open_.push({entry.key + length + (unit.moves.graph().has_step(from, at) ? 0 : through_door),
                  pack(from), 0});
    }
  });
}

Point PlaceSearch::place() const {
  const Point from = crowd_->units[unit_].at;
  Point best = closed_[taken_].at;
  for (const OpenEntry& entry : std::span(closed_).subspan(taken_)) {
    if (entry.key > closed_[taken_].key) {
      break;
    }
    if (manhattan(entry.at - from) < manhattan(best - from) && is_vacant(entry.at)) {
      best = entry.at;
    }
  }
  return best;
}

void PlaceSearch::archive(Archive& archive) {
  archive(unit_, body_, centre_, keeps_to_reach_, changes_, releases_, open_, closed_, taken_);
  for (const OpenEntry& entry : closed_) {
    is_closed_.set(entry.at, true);
  }
}

}  // namespace gridpath::multiagent
