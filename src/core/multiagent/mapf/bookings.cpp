#include "multiagent/mapf/bookings.hpp"

namespace gridpath::crowds {
namespace {

template <class Visit>
void for_each_stay(const Walk& walk, Visit visit) {
  const auto end = static_cast<int>(walk.size());
  for (int first = 0, tick = 1; tick <= end; ++tick) {
    if (tick == end || walk[tick] != walk[first]) {
      visit(walk[first], first, tick == end ? for_ever : tick - 1);
      first = tick;
    }
  }
}

}  // namespace

void Bookings::book(Agent agent, const Walk& walk) {
  for_each_stay(walk, [&](Node node, int first, int last) {
    stays_[node].insert(stays_[node].begin() + static_cast<std::ptrdiff_t>(first_from(node, first)),
                        {first, last, agent});
  });
}

void Bookings::cancel(const Walk& walk) {
  for_each_stay(walk, [&](Node node, int first, int) {
    stays_[node].erase(stays_[node].begin() + static_cast<std::ptrdiff_t>(first_from(node, first)));
  });
}

bool Bookings::has_room_for(const Walk& walk) const {
  bool has_room = true;
  for_each_stay(walk, [&](Node node, int first, int last) {
    const std::size_t place = first_from(node, first);
    const Agent leaving = first == 0 ? nobody : agent_at(node, first - 1);
    has_room = has_room && (place == stays_[node].size() || stays_[node][place].first > last) &&
               (leaving == nobody || leaving != agent_at(walk[first - 1], first));
  });
  return has_room;
}

}  // namespace gridpath::crowds
