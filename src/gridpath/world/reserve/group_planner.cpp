#include "gridpath/world/reserve/group_planner.hpp"

#include <algorithm>
#include <utility>

#include "gridpath/grid/area.hpp"
#include "gridpath/grid/direction.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/search/solver.hpp"
#include "gridpath/world/footing.hpp"
#include "gridpath/world/prices.hpp"
#include "gridpath/world/reserve/itinerary.hpp"
#include "gridpath/world/reserve/joint_search.hpp"
#include "gridpath/world/reserve/timetable.hpp"
#include "gridpath/world/traffic.hpp"

namespace gridpath {
namespace {

/// A joint search gives up after so many steps, or so many moves of single units.
constexpr std::size_t most_joint_steps = 60'000;
constexpr std::size_t most_joint_moves = 600'000;
/// Others wait while it runs, so a small budget allows it about this many ticks.
constexpr std::size_t most_joint_ticks = 1000;

std::vector<std::size_t> units_in(const std::vector<Member>& group) {
  std::vector<std::size_t> units(group.size());
  std::ranges::transform(group, units.begin(), &Member::unit);
  return units;
}

}  // namespace

bool GroupPlanner::step_to_target(std::size_t unit) {
  const Footing footing = briefing_->footing_of(unit);
  const Point at = situation_->units[unit].at;
  const Point target = briefing_->target_of(unit).value_or(at);
  if ((*schedule_)[unit].arrival() > situation_->tick || longer_side(target - at) != 1 ||
      !footing.allows(at, direction_of(target - at)) || budget_ == Solver::unlimited) {
    return false;
  }
  bool is_alone = true;
  schedule_->timetable().for_each_holder(
      square_at(target, footing.size()), situation_->tick, Timetable::for_ever,
      [&](std::size_t other) { is_alone = is_alone && other == unit; });
  const auto leaves = [&](Point cell, Point heading) {
    return schedule_->timetable().is_left(cell, heading, situation_->tick);
  };
  if (!is_alone || swaps_or_crosses(at, target - at, leaves)) {
    return false;
  }
  Schedule::Draft draft(*schedule_, {unit});
  draft.book(unit, {situation_->tick, {at, target}});
  draft.commit();
  return true;
}

/// A plan through time needs its first tick, which is not known until the search is done. So it
/// leaves time for the expansions that it expects, and starts again with more if that has passed.
Task<bool> GroupPlanner::plan_in_turn(std::vector<Member> group, Wish wish) {
  std::uint64_t expected = 0;
  for (const Member member : group) {
    const Trip trip = trip_of(member, situation_->tick);
    co_await least_price(trip);
    expected += trip.table == nullptr ? 0 : manhattan(trip.table->target() - trip.start);
  }
  while (true) {
    const std::uint64_t lead =
        expected <= worker_->left() ? 0 : ((expected - worker_->left() - 1) / budget_) + 1;
    const int began = situation_->tick;
    const int departure = began + static_cast<int>(lead);
    const Attempt attempt = co_await plan_from(group, departure, wish);
    if (attempt != Attempt::too_late) {
      co_return attempt == Attempt::planned;
    }
    expected = budget_ * (1 + lead + ((situation_->tick - began) * 5 / 4));
  }
}

Task<GroupPlanner::Attempt> GroupPlanner::plan_from(const std::vector<Member>& group, int departure,
                                                    Wish wish) {
  Schedule::Draft draft(*schedule_, units_in(group));
  std::vector<Length> least;
  Length slack = wish == Wish::any ? no_way / 2 : 0;
  for (const Member member : group) {
    const Trip trip = trip_of(member, departure);
    const Length price = co_await least_price(trip);
    if (price == no_way) {
      co_return Attempt::failed;
    }
    least.push_back(price);
    const Length before =
        price_along(trip.footing.graph(), (*schedule_)[member.unit].from(departure));
    slack += std::max(before, price) - price;
  }
  for (std::size_t place = 0; place < group.size(); ++place) {
    const Trip trip = trip_of(group[place], departure);
    Itinerary itinerary = co_await search_.find(trip, least[place] + slack);
    if (itinerary.cells.empty()) {
      co_return Attempt::failed;
    }
    slack -= price_along(trip.footing.graph(), itinerary.cells) - least[place];
    draft.book(group[place].unit, std::move(itinerary));
  }
  if (situation_->tick > departure) {
    co_return Attempt::too_late;
  }
  draft.commit();
  co_return Attempt::planned;
}

Task<bool> GroupPlanner::plan_jointly(std::vector<Member> group, Random& random) {
  if (group.empty()) {
    co_return false;
  }
  std::vector<Trip> trips;
  for (const Member member : group) {
    trips.push_back(trip_of(member, schedule_->horizon()));
    const Length price = co_await least_price(trips.back());
    if (price == no_way) {
      co_return false;
    }
  }
  Schedule::Draft draft(*schedule_, units_in(group));
  JointSearch search(std::move(trips), schedule_->timetable(), *worker_, random);
  const std::size_t moves =
      std::clamp<std::uint64_t>(budget_, 3, most_joint_moves / most_joint_ticks) * most_joint_ticks;
  std::vector<Itinerary> itineraries =
      co_await search.find(std::min(most_joint_steps, moves / group.size()));
  for (std::size_t place = 0; place < itineraries.size(); ++place) {
    itineraries[place].begin = schedule_->horizon();
    draft.book(group[place].unit, std::move(itineraries[place]));
  }
  if (!itineraries.empty()) {
    draft.commit();
  }
  co_return !itineraries.empty();
}

Trip GroupPlanner::trip_of(Member member, int departure) {
  return {briefing_->footing_of(member.unit),
          member.must_arrive ? briefing_->table_of(member.unit) : nullptr,
          (*schedule_)[member.unit].at(departure), departure};
}

Task<Length> GroupPlanner::least_price(Trip trip) {
  if (trip.table == nullptr) {
    co_return 0;
  }
  co_return co_await trip.table->learn(trip.start, *worker_);
}

}  // namespace gridpath
