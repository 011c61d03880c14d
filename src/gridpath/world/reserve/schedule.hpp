#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "gridpath/world/reserve/itinerary.hpp"
#include "gridpath/world/reserve/timetable.hpp"
#include "gridpath/world/situation.hpp"

namespace gridpath {

/// The itineraries that the units follow. They never collide, not even after their ends, so they
/// can be followed however long a search for better ones takes.
class Schedule {
 public:
  explicit Schedule(Situation& situation);

  [[nodiscard]] const Itinerary& operator[](std::size_t unit) const { return itineraries_[unit]; }
  /// Holds the itineraries, except where a `Draft` has changed it.
  [[nodiscard]] const Timetable& timetable() const { return timetable_; }
  /// The tick from which all are at rest.
  [[nodiscard]] int horizon() const;

  [[nodiscard]] bool is_legal() const;
  /// Ends each itinerary before its first illegal step, and those of others before they would run
  /// into a unit that now rests. No `Draft` may exist. Returns the units that it stopped.
  std::vector<std::size_t> cut_where_closed();

  /// Takes some units out of the timetable, to try new itineraries for them. Unless it is
  /// committed, they get their old ones back.
  class Draft {
   public:
    Draft(Schedule& schedule, std::vector<std::size_t> units);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();  // NOLINT(bugprone-exception-escape): it puts back only what was there before.

    void book(std::size_t unit, Itinerary itinerary) {
      schedule_->timetable_.book(unit, std::move(itinerary));
    }
    /// Every unit must have been booked, from a tick that has not passed.
    void commit();

   private:
    Schedule* schedule_;
    std::vector<std::size_t> units_;
  };

 private:
  [[nodiscard]] std::size_t legal_length(std::size_t unit) const;
  /// Keeps this many cells from now on.
  void shorten(std::size_t unit, std::size_t length, std::vector<std::size_t>& stopped);

  Situation* situation_;
  std::vector<Itinerary> itineraries_;
  Timetable timetable_;
};

}  // namespace gridpath
