#pragma once

#include <cstdint>
#include <vector>

#include "gridpath/search/solver.hpp"

namespace gridpath {

/// Takes one query to its end on a map that may change between calls. A solver that goes on through
/// a change gives only a draft, whose broken legs are then searched again one by one. Along a
/// course, a broken draft is searched again as a whole.
class Pursuit {
 public:
  void clear();
  /// After `clear`.
  void start(Solver& solver, Query query, Aim aim, const Course* course);
  /// After the map has changed. The solver may be another.
  void note_change(Solver& solver, bool is_new);
  /// It may overrun `budget` to reach an end, but never `limit`.
  Status advance(std::uint64_t budget, std::uint64_t limit);
  Status stop();

  [[nodiscard]] Counters counters() const;
  /// The turning points of the answer, unless that is the solver's own.
  [[nodiscard]] const std::vector<Point>& mended() const { return draft_; }

 private:
  void ask(Query query, Aim aim);
  Status begin_again();
  Status take_result(Status status);
  Status mend_next();
  [[nodiscard]] bool is_reachable() const;
  [[nodiscard]] bool are_stops_open() const;
  /// The first point that cannot be reached from the one before it, or the number of points.
  [[nodiscard]] std::size_t first_break() const;

  Solver* solver_ = nullptr;
  Query query_;
  Aim aim_ = Aim::goal;
  const Course* course_ = nullptr;
  bool has_begun_again_ = false;
  /// The map has changed since the search for the whole query began.
  bool is_disturbed_ = false;
  std::uint64_t calls_ = 0;
  std::uint64_t last_call_ = 0;
  /// Of the solver's earlier searches for this query.
  Counters earlier_;
  Counters latest_;

  std::vector<Point> draft_;
  Status draft_status_ = Status::found;
  /// The points of the draft between which the solver is looking for a way.
  std::size_t gap_first_ = 0;
  std::size_t gap_last_ = 0;
};

}  // namespace gridpath
