#include "multiagent/crowd/routing/reach.hpp"

#include <algorithm>

namespace gridpath::multiagent {
namespace {

// One expansion of A* takes about as long as expanding, or measuring, this many cells here.
constexpr std::size_t cells_expanded_at_once = 8;
constexpr std::size_t cells_measured_at_once = 64;

}  // namespace

bool Reach::serves(const Unit& unit) const {
  if (cells_.empty() || body_ != unit.body() || !contains(unit.at) ||
      (unit.moves.graph().has_one_way_steps() && unit.at != cells_.front())) {
    return false;
  }
  // A search that began after the unit asked is good enough, or a busy map would allow no sharing.
  return openings_ == crowd_->map.doors_open().openings() || unit.request.since <= began_at_;
}

void Reach::forget() {
  for (const Point cell : cells_) {
    is_reached_.set(cell, false);
  }
  cells_.clear();
  expanded_ = measured_ = 0;
}

void Reach::start(const Unit& unit, Point target) {
  // A cell that was reached long ago may have been walled off since.
  if (!serves(unit) || (contains(target) && is_outdated())) {
    forget();
    body_ = unit.body();
    began_at_ = crowd_->tick;
    openings_ = crowd_->map.doors_open().openings();
    changes_ = crowd_->map.doors_open().changes().count();
    add(unit.at);
  }
  target_ = target;
  if (const Point goal = unit.order.goal.value_or(target); std::exchange(goal_, goal) != goal) {
    measured_ = 0;
  }
}

void Reach::add(Point cell) {
  is_reached_.set(cell, true);
  cells_.push_back(pack(cell));
}

Status Reach::advance(TickBudget& budget) {
  const MapState& map = crowd_->map.doors_open();
  const UnitMoves moves(map, body_);
  while (!contains(target_) && expanded_ < cells_.size()) {
    if (!budget.take_one()) {
      return Status::searching;
    }
    for (std::size_t left = cells_expanded_at_once; left > 0 && expanded_ < cells_.size(); --left) {
      const Point at = cells_[expanded_++];
      moves.graph().for_each_neighbour(at, Flow::from, [&](Point to) {
        if (!contains(to) && !moves.meets_bar(at, to)) {
          add(to);
        }
      });
    }
  }
  if (contains(target_)) {
    return Status::found;
  }
  while (measured_ < cells_.size()) {
    if (!budget.take_one()) {
      return Status::searching;
    }
    for (const std::size_t end = std::min(measured_ + cells_measured_at_once, cells_.size());
         measured_ < end; ++measured_) {
      measure(cells_[measured_]);
    }
  }
  return Status::no_path;
}

void Reach::measure(Point cell) {
  const double distance = crowd_->lattice().squared_distance(cell, goal_);
  if (measured_ == 0 || distance < least_distance_) {
    least_distance_ = distance;
    nearest_.clear();
  }
  if (distance == least_distance_) {
    nearest_.push_back(cell);
  }
}

Point Reach::nearest(Point from) const {
  return std::ranges::min(
      nearest_, {}, [&](Point cell) { return crowd_->lattice().squared_distance(cell, from); });
}

void Reach::archive(Archive& archive) {
  archive(body_, began_at_, openings_, changes_, cells_, expanded_, target_, goal_, measured_,
          nearest_, least_distance_);
  for (const Point cell : cells_) {
    is_reached_.set(cell, true);
  }
}

}  // namespace gridpath::multiagent
