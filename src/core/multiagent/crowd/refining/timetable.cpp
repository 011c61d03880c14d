#include "multiagent/crowd/refining/timetable.hpp"

#include <algorithm>
#include <tuple>

namespace gridpath::world {

void Timetable::book(UnitId unit, int size, std::span<const Point> walk) {
  const int arrival = static_cast<int>(walk.size()) - 1;
  for (int first = 0, last = 0; first <= arrival; first = ++last) {
    const Point at = walk[first];
    while (last < arrival && walk[last + 1] == at) {
      ++last;
    }
    const Stay stay = last == arrival ? Stay{first, for_ever, unit, {}}
                                      : Stay{first, last, unit, pack(walk[last + 1] - at)};
    for_each_point(square_at(at, size), [&](Point cell) {
      std::vector<Stay>& stays = stays_.edit(cell);
      stays.insert(std::ranges::upper_bound(stays, first, {}, &Stay::first), stay);
    });
  }
}

void Timetable::cancel(UnitId unit, int size, std::span<const Point> walk) {
  for (const Point at : walk) {
    for_each_point(square_at(at, size), [&](Point cell) {
      std::erase_if(stays_.edit(cell), [unit](const Stay& stay) { return stay.unit == unit; });
    });
  }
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
  std::ranges::sort(scratch, {},
                    [](const Stay& stay) { return std::tuple(stay.first, stay.last, stay.unit); });
  return scratch;
}

bool Timetable::is_left(Point cell, Point heading, int tick) const {
  return std::ranges::any_of(stays_[cell], [&](const Stay& stay) {
    return stay.last == tick && stay.exit == pack(heading);
  });
}

}  // namespace gridpath::world
