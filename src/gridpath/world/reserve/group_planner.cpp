#include "gridpath/world/reserve/group_planner.hpp"

#include <algorithm>
#include <utility>

#include "gridpath/grid/point.hpp"
#include "gridpath/world/prices.hpp"
#include "gridpath/world/reserve/itinerary.hpp"
#include "gridpath/world/reserve/joint_search.hpp"

namespace gridpath {
namespace {

/// A joint search gives up after so many moves of single units.
constexpr std::size_t most_joint_moves = 600'000;

std::vector<std::size_t> units_in(const std::vector<Member>& group) {
  std::vector<std::size_t> units(group.size());
  std::ranges::transform(group, units.begin(), &Member::unit);
  return units;
}

}  // namespace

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
  std::vector<Itinerary> itineraries = co_await search.find(most_joint_moves / group.size());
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
