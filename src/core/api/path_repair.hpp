#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "grid/path.hpp"
#include "search/nearest_cells.hpp"
#include "search/solver.hpp"

namespace gridpath {

/// Runs one query on a map that may change between calls. A search that goes on through a change
/// may return a path that is now blocked in places, and each such place is then searched again.
class PathRepair {
 public:
  void clear();
  /// Begins a query. Call `clear` first.
  void start(Solver& solver, Query query, PathEnd path_end, const Itinerary* itinerary);
  /// Reports that the map has changed. `is_new` is true if `solver` works on a new index.
  void note_change(Solver& solver, bool is_new);
  /// Continues the query by `budget` expansions, or by more if the map keeps changing faster than
  /// the path is repaired. It never expands more than `limit` nodes.
  Status advance(std::uint64_t budget, std::uint64_t limit);
  Status stop();

  [[nodiscard]] Counters counters() const;
  /// Returns the path's turning points once the parts that map changes broke have been searched
  /// again. The list is empty if nothing needed checking, and the solver's own path is the answer.
  [[nodiscard]] const std::vector<Point>& repaired() const { return path_; }

 private:
  void start_solver(Query query, PathEnd path_end, const Itinerary* itinerary);
  Status begin_again();
  /// Handles a search that ended with `status` after the map had changed. Returns the query's
  /// status, which is `searching` if another search has begun, or nothing if `overhead` ran out.
  std::optional<Status> take_result(Status status, OverheadBudget& overhead);
  void set_path(PathView turns);
  /// Starts a search round the first blocked part of `path_`, or else returns the final status.
  Status repair_next();
  [[nodiscard]] bool settle_regions(OverheadBudget& overhead);
  /// Returns whether any goal may be connected to the start, or nothing if `overhead` ran out
  /// first.
  [[nodiscard]] std::optional<bool> is_reachable(OverheadBudget& overhead);
  [[nodiscard]] bool is_open(Point cell) const;
  [[nodiscard]] bool are_waypoints_open() const;
  /// Returns the position of the first point of `path_` that cannot be reached from the point
  /// before it, or the number of points if the whole path is legal.
  [[nodiscard]] std::size_t first_broken_point() const;

  Solver* solver_ = nullptr;
  Query query_;
  PathEnd aim_ = PathEnd::goal;
  const Itinerary* itinerary_ = nullptr;
  bool has_begun_again_ = false;
  /// True if the map has changed since the search for the whole query began.
  bool has_map_changed_ = false;
  std::uint64_t calls_ = 0;
  /// After this many calls of `advance`, each call doubles the budget, so that the repair ends.
  std::uint64_t last_normal_call_ = 0;
  /// This counts the work of the solver's earlier searches for this query.
  Counters earlier_;
  Counters latest_;

  /// These are the turning points of the path that is being repaired.
  std::vector<Point> path_;
  Status path_status_ = Status::found;
  /// The part of `path_` between these two positions is blocked, and is being searched again.
  std::size_t gap_first_ = 0;
  std::size_t gap_last_ = 0;
  Itinerary gap_itinerary_;
  /// `path_` is known to be legal up to this position, on the map as it is now.
  std::size_t checked_ = 0;

  /// Holds `LiveRegions::closings` from when a search failed. The connected regions must be
  /// recomputed up to that change of the map before they can prove that no path exists.
  std::optional<std::uint64_t> closings_;
  /// Checks whether a goal is connected to the start after all, once a search has stopped short.
  std::optional<NearestCells> scan_;
};

}  // namespace gridpath
