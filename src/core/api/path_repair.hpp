#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "grid/path.hpp"
#include "search/nearest_cells.hpp"
#include "search/solver.hpp"

namespace gridpath {

/// This runs one query on a map that may change between calls. A solver that carries on through a
/// change may return a path with broken legs, and each of those is then searched again.
class PathRepair {
 public:
  void clear();
  /// Begins a query. Call `clear` first.
  void start(Solver& solver, Query query, PathEnd path_end, const Itinerary* itinerary);
  /// Reports that the map has changed. `is_new` is true if `solver` works on a new index.
  void note_change(Solver& solver, bool is_new);
  /// Expands about `budget` nodes. It exceeds the budget only if changes keep outpacing the repair,
  /// and never exceeds `limit`.
  Status advance(std::uint64_t budget, std::uint64_t limit);
  Status stop();

  [[nodiscard]] Counters counters() const;
  /// Returns the turning points of the answer, or none if the solver's own path is the answer.
  [[nodiscard]] const std::vector<Point>& repaired() const { return path_; }

 private:
  void start_solver(Query query, PathEnd path_end, const Itinerary* itinerary);
  Status begin_again();
  /// Handles the end of a search during which the map has changed. Returns the query's status, or
  /// nothing if the upkeep ran out before that was known.
  std::optional<Status> take_result(Status status, OverheadBudget& overhead);
  void set_path(PathView turns);
  /// Starts the search for the first broken leg, or returns the final status if there is none.
  Status repair_next();
  [[nodiscard]] bool settle_regions(OverheadBudget& overhead);
  /// Returns whether a goal lies in the start's region, or nothing if the upkeep ran out first.
  [[nodiscard]] std::optional<bool> is_reachable(OverheadBudget& overhead);
  [[nodiscard]] bool is_open(Point cell) const;
  [[nodiscard]] bool are_waypoints_open() const;
  /// Returns the position of the first point of `path_` that cannot be reached from the point
  /// before it, or the number of points if the whole path is legal.
  [[nodiscard]] std::size_t first_broken_point() const;

  Solver* solver_ = nullptr;
  Query query_;
  PathEnd aim_ = PathEnd::goal;
  const Itinerary* course_ = nullptr;
  bool has_begun_again_ = false;
  /// True if the map has changed since the search for the whole query began.
  bool has_map_changed_ = false;
  std::uint64_t calls_ = 0;
  /// Once `calls_` passes this number, the budget doubles with each call.
  std::uint64_t last_normal_call_ = 0;
  /// This counts the work of the solver's earlier searches for this query.
  Counters earlier_;
  Counters latest_;

  /// These are the turning points of the path that is being repaired.
  std::vector<Point> path_;
  Status path_status_ = Status::found;
  /// The solver is searching for a new leg between these two positions in `path_`.
  std::size_t gap_first_ = 0;
  std::size_t gap_last_ = 0;
  Itinerary gap_course_;
  /// `path_` is known to be legal up to this position, on the map as it is now.
  std::size_t checked_ = 0;

  /// After a search has failed, this is the number of closed cells that the regions must catch up
  /// with before they can prove that no path exists.
  std::optional<std::uint64_t> closings_;
  /// This scan looks for a goal in the start's region, after a search has given a partial path.
  std::optional<NearestCells> scan_;
};

}  // namespace gridpath
