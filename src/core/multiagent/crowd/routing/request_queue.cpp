#include "multiagent/crowd/routing/request_queue.hpp"

#include <algorithm>

#include "support/sort.hpp"

namespace gridpath::multiagent {
namespace {

/// Returns the area in which these units stand, if one search from their goal is likely to be
/// quicker than one for each. Both are estimated by the cells that they sweep.
std::optional<Area> area_worth_sharing(const CrowdState& crowd,
                                       std::span<const RequestQueue::Entry> entries) {
  constexpr double width_of_a_search = 40;
  constexpr double shortest_worth_sharing = 24;
  const Unit& first = crowd.units[std::ranges::min(entries, {}, &RequestQueue::Entry::unit).unit];
  Area area = square_at(first.at, 1);
  double distances = 0;
  for (const RequestQueue::Entry& entry : entries) {
    const Point at = crowd.units[entry.unit].at;
    area = area.including(at);
    distances += longer_side(first.order.goal.value_or(at) - at);
  }
  const auto count = static_cast<double>(entries.size());
  const double distance = distances / count;
  const auto [width, height] = area.extent();
  const double shared = (1.0 * width * height) +
                        (distance * ((2 * width_of_a_search) + (std::max(width, height) / 2.0)));
  return distance >= shortest_worth_sharing && shared < distances * width_of_a_search
             ? std::optional(area)
             : std::nullopt;
}

/// Urgent requests come before others, and within each kind those of units that have no route.
int class_of(const Request& request) {
  return (request.is_urgent ? 0 : 2) + (request.needs_route ? 0 : 1);
}

}  // namespace

std::span<const RequestQueue::Entry> RequestQueue::collect(const CrowdState& crowd) {
  entries_.clear();
  entries_.reserve(crowd.units.capacity());
  for (const Unit& unit : crowd.units) {
    if (unit.request.need != RouteNeed::none && unit.is_free()) {
      const std::uint64_t goal = crowd.map.extent().index_of(unit.order.goal.value_or(unit.at));
      const std::uint64_t body = (std::uint64_t{unit.traits.kind} << 16) + unit.traits.size;
      entries_.push_back({.unit = unit.id, .journey = (body << 32) + goal});
    }
  }
  sort_range(entries_, {}, &Entry::journey);
  for (auto first = entries_.begin(); first != entries_.end();) {
    const auto end =
        std::ranges::upper_bound(first, entries_.end(), first->journey, {}, &Entry::journey);
    const std::optional<Area> sharers = area_worth_sharing(crowd, {first, end});
    // Short journeys come first: they are quick to find, and suffer most from a late route.
    const Point goal = crowd.map.extent().point_at(static_cast<CellIndex>(first->journey));
    const int distance = sharers ? manhattan(sharers->nearest_to(goal) - goal) : 0;
    for (; first != end; ++first) {
      const Unit& unit = crowd.units[first->unit];
      const Request& request = unit.request;
      first->sharers = sharers;
      first->rank = {class_of(request),
                     request.is_urgent ? -std::int64_t{unit.traits.priority} : 0,
                     request.since,
                     sharers ? distance : manhattan(goal - unit.at),
                     first->journey,
                     manhattan(goal - unit.at),
                     unit.id};
    }
  }
  sort_range(entries_, {}, &Entry::rank);
  return entries_;
}

}  // namespace gridpath::multiagent
