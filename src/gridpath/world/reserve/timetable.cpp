#include "gridpath/world/reserve/timetable.hpp"

#include <algorithm>

namespace gridpath {

void Timetable::book(std::size_t unit, Itinerary itinerary) {
  cancel(unit);
  for (int first = itinerary.begin, last = first; first <= itinerary.arrival(); first = ++last) {
    const Point at = itinerary.at(first);
    while (last < itinerary.arrival() && itinerary.at(last + 1) == at) {
      ++last;
    }
    const Stay stay{first, last == itinerary.arrival() ? for_ever : last,
                    static_cast<std::uint32_t>(unit), pack(itinerary.at(last + 1) - at)};
    for_each_point(square_at(at, sizes_[unit]), [&](Point cell) {
      std::vector<Stay>& stays = stays_.edit(cell);
      stays.insert(std::ranges::upper_bound(stays, first, {}, &Stay::first), stay);
    });
  }
  booked_[unit] = std::move(itinerary);
}

void Timetable::cancel(std::size_t unit) {
  for (const Point at : booked_[unit].cells) {
    for_each_point(square_at(at, sizes_[unit]), [&](Point cell) {
      std::erase_if(stays_.edit(cell), [unit](const Stay& stay) { return stay.unit == unit; });
    });
  }
  booked_[unit].cells.clear();
}

std::span<const Timetable::Stay> Timetable::stays_on(Point corner, int size,
                                                     std::vector<Stay>& scratch) const {
  if (size == 1) {
    return stays_[corner];
  }
  scratch.clear();
  for_each_point(square_at(corner, size), [&](Point cell) {
    scratch.insert(scratch.end(), stays_[cell].begin(), stays_[cell].end());
  });
  std::ranges::sort(scratch, {}, [](const Stay& stay) { return std::pair(stay.first, stay.last); });
  return scratch;
}

bool Timetable::is_left(Point cell, Point heading, int tick) const {
  return std::ranges::any_of(stays_[cell], [&](const Stay& stay) {
    return stay.last == tick && stay.exit == pack(heading);
  });
}

}  // namespace gridpath
