#include "gridpath/world/errand.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "gridpath/grid/area.hpp"

namespace gridpath {

void Errand::set_goal(Point goal) {
  if (goal != goal_) {
    *this = Errand(*situation_, *doors_, unit_, {.goal = goal});
    self().cut_at.reset();
    self().has_no_route = false;
  }
}

bool Errand::is_roused() const {
  return goal_ ||
         (quarry_ && (!range_ || distance_between(self().area(),
                                                  situation_->units[*quarry_].area()) <= *range_));
}

bool Errand::is_done() const {
  return quarry_ ? distance_between(self().area(), situation_->units[*quarry_].area()) == 1
                 : self().at == goal_;
}

void Errand::review(bool stands_still) {
  self().is_chaser = quarry_.has_value();
  const std::optional<Point> cut = std::exchange(self().cut_at, std::nullopt);
  const bool has_no_route = std::exchange(self().has_no_route, false);
  if (is_done() || stands_still) {
    route_.clear();
    progress_ = 0;
    needs_route_ = has_failed_ = will_wait_ = false;
    waited_ = 0;
    return;
  }
  if (cut && !stops_at_doors_) {
    turned_back_at(*cut);
  }
  needs_route_ = needs_route_ || (has_no_route && !has_failed_);
  if (self().is_blocked && doors_->exist() && !std::exchange(will_wait_, true)) {
    needs_route_ = true;  // A door may open where the units will not make room.
  }
  const auto here =
      std::find(route_.begin() + static_cast<std::ptrdiff_t>(progress_), route_.end(), self().at);
  progress_ = here == route_.end() ? progress_ : here - route_.begin();
  if (std::exchange(changes_seen_, changes()) != changes()) {
    review_doors();
  }
  if (quarry_) {
    review_chase(situation_->units[*quarry_].at);
  }
  review_patience();
}

void Errand::turned_back_at(Point door) {
  if (std::ranges::count(turned_back_, door) == 0) {
    turned_back_.push_back(door);
  } else if (!std::exchange(will_wait_, true)) {
    needs_route_ = true;
  }
}

void Errand::review_doors() {
  const std::size_t shut = first_shut();
  if (stops_at_doors_ && shut < shut_place_ && shut < route_.size()) {
    turned_back_at(route_[shut]);
  }
  shut_place_ = shut;
  needs_route_ = needs_route_ || has_failed_ || (!will_wait_ && shut < route_.size());
}

/// Far away, a few steps of the quarry hardly change the way to it.
void Errand::review_chase(Point quarry) {
  if (route_.empty()) {
    constexpr int pause_after_failure = 4;
    needs_route_ =
        needs_route_ || !has_failed_ ||
        (version_seen_ != situation_->version && situation_->tick % pause_after_failure == 0);
  } else {
    const int drift = manhattan(quarry - quarry_seen_);
    needs_route_ = needs_route_ || 2 * drift > manhattan(route_.back() - self().at) ||
                   is_claimed(route_.back());
  }
}

void Errand::review_patience() {
  const bool is_waiting = will_wait_ && self().at == self().target && first_shut() < route_.size();
  waited_ = is_waiting ? waited_ + 1 : 0;
  if (waited_ > patience_) {
    patience_ *= 2;
    will_wait_ = self().is_blocked = false;
    needs_route_ = true;
  }
}

RouteWish Errand::wish() const {
  if (!quarry_) {
    return {square_at(goal_.value_or(self().at), 1), [](Point) { return true; }, {}, will_wait_};
  }
  const Area quarry = situation_->units[*quarry_].area();
  const auto is_free_side = [this, quarry](Point at) {
    return distance_between(square_at(at, self().size), quarry) == 1 && !is_claimed(at);
  };
  return {quarry.grown(self().size, 1, situation_->terrain.grid().extent()), is_free_side, quarry,
          will_wait_};
}

Worker::Job Errand::seek_route(Worker& worker) {
  const std::optional<Point> goal = goal_;
  const Point quarry = situation_->units[quarry_.value_or(unit_)].at;
  version_seen_ = situation_->version;
  needs_route_ = false;
  std::vector<Point> route = co_await find_route(*situation_, *doors_, unit_, wish(), worker);
  if (goal != goal_ || is_done()) {
    co_return false;
  }
  route_ = std::move(route);
  quarry_seen_ = quarry;
  progress_ = 0;
  has_failed_ = route_.empty();
  shut_place_ = first_shut();
  stops_at_doors_ = stops_at_doors_ || will_wait_ || shut_place_ < route_.size();
  needs_route_ = false;
  set_target();
  co_return !has_failed_;
}

void Errand::set_target() {
  const std::optional<Point> target = route_.empty() ? goal_ : next_waypoint();
  if (std::exchange(self().target, target) != target) {
    self().has_no_route = false;
  }
}

std::optional<Point> Errand::next_waypoint() const {
  const std::size_t shut = first_shut();
  const auto is_door = [&](std::size_t place) {
    return doors_->lie_in(square_at(route_[place], self().size));
  };
  bool has_met_door = false;
  for (std::size_t place = progress_ + 1; stops_at_doors_ && place + 1 < shut; ++place) {
    has_met_door = has_met_door || is_door(place);
    if (has_met_door && !is_claimed(route_[place])) {
      return route_[place];
    }
  }
  if (shut == route_.size()) {
    return route_.back();
  }
  for (std::size_t place = shut; place > progress_; --place) {
    if (!is_claimed(route_[place - 1])) {
      return route_[place - 1];
    }
  }
  return std::nullopt;
}

/// Of two chasers the nearer gets a cell, since the other may be unable to pass it.
bool Errand::is_claimed(Point at) const {
  return std::ranges::any_of(situation_->units, [&](const Unit& other) {
    const bool gives_way = quarry_ && other.is_chaser && !other.is_resting() &&
                           manhattan(at - other.at) > manhattan(at - self().at);
    return &other != &self() && !gives_way &&
           square_at(other.target.value_or(other.at), other.size)
               .overlaps(square_at(at, self().size));
  });
}

std::size_t Errand::first_shut() const {
  return route_.empty()
             ? 0
             : progress_ +
                   situation_->footing_of(unit_).legal_length(std::span(route_).subspan(progress_));
}

}  // namespace gridpath
