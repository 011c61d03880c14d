#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "grid/outcome.hpp"
#include "grid/path.hpp"
#include "gridpath/observer.hpp"
#include "search/nearest_cells.hpp"
#include "support/overhead_budget.hpp"

namespace gridpath {

class GoalTree;
class MoveGraph;
class LiveRegions;
struct Itinerary;

enum class PathEnd : std::uint8_t {
  goal,
  /// If the goal is not reached, the path ends at the reached cell that is nearest to the goal in a
  /// straight line, and of several at the cheapest. This needs `Feature::partial`.
  nearest,
};

/// Answers queries for one thread. It keeps its scratch memory, so once it has warmed up a query
/// allocates nothing.
class Solver {
 public:
  static constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  virtual ~Solver() = default;

  /// Drops any search in progress and begins another. Throws an `Error` if an end is outside the
  /// map. Only a solver that overrides `check_itinerary` takes an itinerary, which must outlive the
  /// search.
  void start(Query query, PathEnd path_end = PathEnd::goal, const Itinerary* itinerary = nullptr);

  /// Expands at most `budget` nodes, or fewer if the call's `OverheadBudget` runs out. Returns
  /// `Status::searching` if the search is not done yet.
  Status advance(std::uint64_t budget = unlimited) {
    if (status_ == Status::searching) {
      status_ = has_pauses_ ? search_with_pauses(budget) : search(budget);
      if (status_ == Status::no_path && path_end_ == PathEnd::nearest) [[unlikely]] {
        end_at_nearest();
      }
    }
    return status_;
  }

  /// Ends a search that is not done, as `gave_up` or `partial`.
  Status stop();

  Status solve(Query query, PathEnd path_end = PathEnd::goal) {
    start(query, path_end);
    return advance();
  }

  /// Smooths the path into an any-angle path that costs no more. Throws an `Error` unless the rules
  /// allow any-angle paths.
  void smooth();

  /// Returns the path that was found, or an empty one, valid until the next `start`. An any-angle
  /// path is always given as the ends of its segments, whatever `form` is, and one on a graph that
  /// is not regular as its cells.
  PathView path(PathForm form = PathForm::cells);
  [[nodiscard]] bool is_any_angle() const { return is_any_angle_; }
  [[nodiscard]] bool is_in_plane() const { return abilities_.in_plane; }
  [[nodiscard]] bool takes_goals() const { return abilities_.goals; }
  [[nodiscard]] PathForm form_given(PathForm asked) const;
  /// Returns the point at which a path to `cell` ends, in doubled coordinates if `is_in_plane()`.
  [[nodiscard]] Point end_for(Point cell) const;
  /// Returns the cost of `path()`, added up from its steps.
  double cost();
  [[nodiscard]] Counters counters() const { return counters_; }

  /// Returns each cell's cost to the goal, row by row, or nothing unless the search found them all.
  [[nodiscard]] virtual std::span<const double> field() const { return {}; }

  [[nodiscard]] const MoveGraph& graph() const { return *graph_; }
  /// Returns the map's regions, or null if the algorithm keeps none.
  [[nodiscard]] const LiveRegions* regions() const { return regions_; }

  /// Sets the observer of each node reached or expanded, or none if null. Needs `Feature::trace`.
  void observe(SearchObserver* observer) { observer_ = observer; }

 protected:
  struct Abilities {
    bool partial = false;
    bool any_angle = false;
    bool in_plane = false;
    /// True if the solver overrides `clear`, because its tables must be wiped between searches.
    bool clears = false;
    /// True if the solver takes an `Itinerary` that has no waypoints.
    bool goals = false;
  };

  /// Returns the abilities of a wrapper around `other`, whose paths have the same form as its own.
  static Abilities paths_of(const Solver& other) {
    return {.any_angle = other.abilities_.any_angle, .in_plane = other.is_in_plane()};
  }

  /// If `regions` is null, the algorithm must find out for itself that a goal is unreachable.
  Solver(const MoveGraph& graph, const LiveRegions* regions)
      : Solver(graph, regions, Abilities()) {}
  Solver(const MoveGraph& graph, const LiveRegions* regions, Abilities abilities)
      : graph_(&graph), regions_(regions), abilities_(abilities), scan_(graph, regions) {}

  /// Returns the start and goal. A partial path's goal may be a reachable cell near the real one.
  [[nodiscard]] Query query() const { return query_; }
  [[nodiscard]] Point asked_goal() const { return asked_goal_; }
  [[nodiscard]] Status status() const { return status_; }
  [[nodiscard]] const Itinerary* itinerary() const { return itinerary_; }
  [[nodiscard]] PathEnd path_end() const { return path_end_; }
  /// Makes `end` the goal of `query()`, when an itinerary or a partial path ends there.
  void end_at(Point end) { query_.goal = end; }
  /// Does the work of `check_itinerary` for a solver that takes any goals. It may assign `goals`.
  [[nodiscard]] Status check_goals(GoalTree& goals) const;
  /// Returns the cells at which a partial path can end, if the goal is already known to be out of
  /// reach and they have been found. They may change during the search.
  [[nodiscard]] std::span<const Point> nearest_cells() const;
  Counters& mutable_counters() { return counters_; }

  /// True if the search must call `note_reached` and `note_expanded`, for an observer or a partial
  /// path. Hot loops test this once, and are compiled for both answers.
  [[nodiscard]] bool is_watched() const {
    return observer_ != nullptr || path_end_ == PathEnd::nearest;
  }
  void note_reached(Point at, Point parent, double g, double h);
  void note_expanded(Point at);

  /// Returns the cost of the path as the search found it, before any smoothing.
  virtual double found_cost();
  /// Returns the cost of the cheapest path found so far to a reached cell, by tracing that path.
  virtual double cost_to(Point end);
  /// Returns a cell's squared distance from the goal. A partial path ends where this is least.
  [[nodiscard]] virtual int goal_distance(Point at) const;
  /// True if the query may start on a wall.
  [[nodiscard]] bool leaves_wall() const {
    return itinerary_ != nullptr && itinerary_->leaves_wall_of != nullptr;
  }

 private:
  /// Wipes the last search's tables until the budget is spent, and returns true once that is done.
  virtual bool clear(OverheadBudget&) { return true; }
  /// Sets up a search for `query()`, whose start is open and is not the goal.
  virtual void begin() = 0;
  virtual Status search(std::uint64_t budget) = 0;
  /// Writes the turning points of the path that the search has found into the empty `turns`. Unless
  /// the graph is regular, it writes every cell.
  virtual void write_turns(Path& turns) = 0;
  virtual void write_cells(Path& cells);

  /// Returns the status of a query with waypoints or several goals if that is known without a
  /// search, and else `Status::searching`. The start is open, unless `leaves_wall()`.
  virtual Status check_itinerary() { return Status::searching; }
  /// Returns a lower bound on the cost of any path to this cell that the search has yet to find.
  [[nodiscard]] virtual double least_cost_to(Point) const { return 0; }

  [[nodiscard]] Status check_ends();
  bool begin_when_clear(OverheadBudget& overhead);
  Status search_with_pauses(std::uint64_t budget);
  /// Does the work that is due between expansions: recomputing which cells are connected, or
  /// looking for a partial path's end. Returns a status if `advance` must return now.
  std::optional<Status> pause(OverheadBudget& overhead);
  [[nodiscard]] std::uint64_t expansions_to_pause() const;

  void start_scan();
  void head_for_nearest();
  void continue_scan(std::uint64_t units);
  /// True if no path to a reachable cell nearest the goal can be cheaper than one already found.
  bool has_reached_nearest();
  void end_at_nearest();

  const MoveGraph* graph_;
  const LiveRegions* regions_;
  Abilities abilities_;
  SearchObserver* observer_ = nullptr;
  Query query_;
  PathEnd path_end_ = PathEnd::goal;
  const Itinerary* itinerary_ = nullptr;
  Status status_ = Status::no_path;
  bool is_any_angle_ = false;
  /// True if the search has work besides expansions, and so must run by `search_with_pauses`.
  bool has_pauses_ = false;
  bool has_begun_ = false;
  /// Holds `LiveRegions::closings` while new walls may have cut the goal off unnoticed, and else 0.
  std::uint64_t uncounted_closings_ = 0;
  Counters counters_;
  Path turns_;
  Path cells_;

  Point asked_goal_;
  /// These are the reached cells nearest to the goal, all equally near. The cheapest path to any of
  /// the first `nearest_costed_` of them costs `nearest_cost_`.
  std::vector<Point> nearest_;
  int least_goal_distance_ = 0;
  std::size_t nearest_costed_ = 0;
  double nearest_cost_ = 0;
  /// Finds where a partial path can end, so that the search need not expand every reachable cell.
  NearestCells scan_;
  bool is_scanned_ = false;
  /// The search next continues `scan_` at this number of expansions.
  std::uint64_t next_scan_ = 0;
  /// No path to the first so many of `scan_.cells()` can cost less than `nearest_cost_`.
  std::size_t cells_ruled_out_ = 0;
};

}  // namespace gridpath
