#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "grid/course.hpp"
#include "search/nearest_cells.hpp"
#include "search/solver.hpp"

namespace gridpath {

/// Takes one query to its end on a map that may change between calls. A solver that goes on through
/// a change gives only a draft, whose broken legs are then searched again one by one.
class PathRepair {
 public:
  void clear();
  /// After `clear`.
  void start(Solver& solver, Query query, Aim aim, const Course* course);
  /// After the map has changed. The solver may be another.
  void note_change(Solver& solver, bool is_new);
  /// It overruns `budget` only if changes keep outpacing it, and never `limit`.
  Status advance(std::uint64_t budget, std::uint64_t limit);
  Status stop();

  [[nodiscard]] Counters counters() const;
  /// The turning points of the answer, unless that is the solver's own.
  [[nodiscard]] const std::vector<Point>& mended() const { return draft_; }

 private:
  void ask(Query query, Aim aim, const Course* course);
  Status begin_again();
  /// Returns nothing if the upkeep has run out before it could tell what the result is worth.
  std::optional<Status> take_result(Status status, Upkeep& upkeep);
  void take_draft(PathView turns);
  Status mend_next();
  [[nodiscard]] bool settle_regions(Upkeep& upkeep);
  [[nodiscard]] std::optional<bool> is_reachable(Upkeep& upkeep);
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
  Course gap_course_;
  /// The draft is known to be legal up to this point, on the map as it is now.
  std::size_t checked_ = 0;

  /// After a search has failed: the closings of cells up to then, which the regions must take in,
  /// and the scan for a goal in the start's region.
  std::optional<std::uint64_t> closings_;
  std::optional<NearestCells> scan_;
};

}  // namespace gridpath
