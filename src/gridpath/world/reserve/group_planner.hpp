#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "gridpath/generate/random.hpp"
#include "gridpath/search/length.hpp"
#include "gridpath/world/reserve/briefing.hpp"
#include "gridpath/world/reserve/interval_search.hpp"
#include "gridpath/world/reserve/schedule.hpp"
#include "gridpath/world/situation.hpp"
#include "gridpath/world/task.hpp"
#include "gridpath/world/worker.hpp"

namespace gridpath {

/// A unit of a group.
struct Member {
  std::size_t unit = 0;
  /// Otherwise it only has to get out of the way.
  bool must_arrive = false;
};

/// Replaces the itineraries of a few units, or leaves them all as they are.
class GroupPlanner {
 public:
  GroupPlanner(const Situation& situation, Schedule& schedule, Briefing& briefing, Worker& worker,
               std::uint64_t budget)
      : situation_(&situation),
        schedule_(&schedule),
        briefing_(&briefing),
        worker_(&worker),
        budget_(budget),
        search_(schedule.timetable(), worker, situation.terrain.grid().extent()) {}

  enum class Wish : std::uint8_t { any, no_dearer };

  /// Needs no search, so it gets through a door that is open for less time than a search may take.
  /// Returns false unless the unit rests beside its target and no other comes near.
  bool step_to_target(std::size_t unit);
  /// Plans each member around those before it.
  Task<bool> plan_in_turn(std::vector<Member> group, Wish wish);
  /// Adds joint moves for the time after all units have come to rest.
  Task<bool> plan_jointly(std::vector<Member> group, Random& random);

 private:
  enum class Attempt : std::uint8_t { planned, failed, too_late };

  [[nodiscard]] Trip trip_of(Member member, int departure);
  /// What the trip would cost without other units.
  Task<Length> least_price(Trip trip);
  Task<Attempt> plan_from(const std::vector<Member>& group, int departure, Wish wish);

  const Situation* situation_;
  Schedule* schedule_;
  Briefing* briefing_;
  Worker* worker_;
  std::uint64_t budget_;
  IntervalSearch search_;
};

}  // namespace gridpath
