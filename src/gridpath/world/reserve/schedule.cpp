#include "gridpath/world/reserve/schedule.hpp"

#include <algorithm>
#include <span>

#include "gridpath/grid/area.hpp"
#include "gridpath/grid/point.hpp"

namespace gridpath {

Schedule::Schedule(Situation& situation)
    : situation_(&situation),
      timetable_(situation.terrain.grid().extent(), sizes_of(situation.units)) {
  for (const Unit& unit : situation.units) {
    itineraries_.push_back({situation.tick, {unit.at}});
    timetable_.book(itineraries_.size() - 1, itineraries_.back());
  }
}

int Schedule::horizon() const {
  return std::max(situation_->tick,
                  std::ranges::max_element(itineraries_, {}, &Itinerary::arrival)->arrival());
}

std::size_t Schedule::legal_length(std::size_t unit) const {
  return situation_->footing_of(unit).legal_length(itineraries_[unit].from(situation_->tick));
}

bool Schedule::is_legal() const {
  for (std::size_t unit = 0; unit < itineraries_.size(); ++unit) {
    if (legal_length(unit) < itineraries_[unit].from(situation_->tick).size()) {
      return false;
    }
  }
  return true;
}

std::vector<std::size_t> Schedule::cut_where_closed() {
  std::vector<std::size_t> stopped;
  for (std::size_t unit = 0; unit < itineraries_.size(); ++unit) {
    const std::span<const Point> ahead = itineraries_[unit].from(situation_->tick);
    if (const std::size_t length = legal_length(unit); length < ahead.size()) {
      situation_->units[unit].cut_at = ahead[length];
      shorten(unit, length, stopped);
    }
  }
  for (std::size_t done = 0; done < stopped.size(); ++done) {
    const Itinerary resting = itineraries_[stopped[done]];
    const Area taken = square_at(resting.cells.back(), situation_->units[stopped[done]].size);
    for (std::size_t other = 0; other < itineraries_.size(); ++other) {
      const std::span<const Point> ahead = itineraries_[other].from(situation_->tick);
      for (std::size_t place = resting.cells.size(); other != stopped[done] && place < ahead.size();
           ++place) {
        if (square_at(ahead[place], situation_->units[other].size).overlaps(taken)) {
          shorten(other, place, stopped);
          break;
        }
      }
    }
  }
  static_cast<void>(Draft(*this, stopped));  // Books them again.
  return stopped;
}

void Schedule::shorten(std::size_t unit, std::size_t length, std::vector<std::size_t>& stopped) {
  const std::span<const Point> kept = itineraries_[unit].from(situation_->tick).first(length);
  itineraries_[unit] = {situation_->tick, {kept.begin(), kept.end()}};
  itineraries_[unit].drop_last_waits();
  stopped.push_back(unit);
}

Schedule::Draft::Draft(Schedule& schedule, std::vector<std::size_t> units)
    : schedule_(&schedule), units_(std::move(units)) {
  for (const std::size_t unit : units_) {
    schedule_->timetable_.cancel(unit);
  }
}

Schedule::Draft::~Draft() {
  for (const std::size_t unit : units_) {
    book(unit, schedule_->itineraries_[unit]);
  }
}

void Schedule::Draft::commit() {
  for (const std::size_t unit : units_) {
    Itinerary& itinerary = schedule_->itineraries_[unit];
    itinerary =
        itinerary.followed_by(schedule_->timetable_.booked(unit), schedule_->situation_->tick);
  }
}

}  // namespace gridpath
