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

  /// Returns the path that was found, or an empty one. It is valid until the next `start`. An
  /// any-angle path has only its own form, whichever is asked for.
  PathView path(PathForm form = PathForm::cells);
  [[nodiscard]] bool is_any_angle() const { return is_any_angle_; }
  [[nodiscard]] bool is_in_plane() const { return abilities_.in_plane; }
  /// Returns the form in which `path(asked)` gives the path.
  [[nodiscard]] PathForm form_given(PathForm asked) const {
    const PathForm on_cells = is_any_angle_ ? PathForm::any_angle : asked;
    return is_in_plane() ? PathForm::plane : on_cells;
  }
  /// Returns the point that stands for a cell in this solver's paths, in half cells for the plane.
  [[nodiscard]] Point end_for(Point cell) const;
  /// Returns the cost of `path()`, added up from its steps.
  double cost();
  [[nodiscard]] Counters counters() const { return counters_; }

  /// Returns each cell's cost to the goal, row by row, or nothing unless the search found them all.
  [[nodiscard]] virtual std::span<const double> field() const { return {}; }

  [[nodiscard]] const MoveGraph& graph() const { return *graph_; }
  /// Returns the map's regions, or null if the algorithm keeps none.
  [[nodiscard]] const LiveRegions* regions() const { return regions_; }

  /// Sets who is told of each node, for an algorithm with `Feature::trace`. Null removes the
  /// observer.
  void observe(SearchObserver* observer) { observer_ = observer; }

 protected:
  struct Abilities {
    bool partial = false;
    bool any_angle = false;
    bool in_plane = false;
    /// True if the solver overrides `clear`.
    bool clears = false;
  };

  /// Returns the abilities of a solver that passes on the paths of `other`.
  static Abilities paths_of(const Solver& other) {
    return {.any_angle = other.abilities_.any_angle, .in_plane = other.is_in_plane()};
  }

  /// If `regions` is null, the algorithm must find out for itself that a goal is unreachable.
  Solver(const MoveGraph& graph, const LiveRegions* regions)
      : Solver(graph, regions, Abilities()) {}
  Solver(const MoveGraph& graph, const LiveRegions* regions, Abilities abilities)
      : graph_(&graph), regions_(regions), abilities_(abilities), scan_(graph, regions) {}

  /// Returns the current ends. For a partial path the goal may have become a nearest cell.
  [[nodiscard]] Query query() const { return query_; }
  [[nodiscard]] Point asked_goal() const { return asked_goal_; }
  [[nodiscard]] Status status() const { return status_; }
  [[nodiscard]] const Itinerary* itinerary() const { return itinerary_; }
  [[nodiscard]] PathEnd path_end() const { return path_end_; }
  /// Makes `end` the goal of `query()`, when an itinerary or a partial path ends there.
  void end_at(Point end) { query_.goal = end; }
  Counters& mutable_counters() { return counters_; }

  /// True if the search must call `note_reached` and `note_expanded`. A hot loop asks once, and is
  /// compiled for both answers.
  [[nodiscard]] bool is_watched() const {
    return observer_ != nullptr || path_end_ == PathEnd::nearest;
  }
  void note_reached(Point at, Point parent, double g, double h);
  void note_expanded(Point at);

  /// Returns the cost of the path as the search found it, before any smoothing.
  virtual double found_cost();

 private:
  /// Clears the last search from the tables within the budget, and returns true once they are
  /// clear.
  virtual bool clear(OverheadBudget&) { return true; }
  /// Sets up a search for `query()`, whose start is open and is not the goal.
  virtual void begin() = 0;
  virtual Status search(std::uint64_t budget) = 0;
  /// Fills an empty path after a search has found one.
  virtual void write_turns(Path& turns) = 0;
  virtual void write_cells(Path& cells);

  /// Returns an itinerary's outcome if that is known without a search, and else
  /// `Status::searching`. The start is known to be open.
  virtual Status check_itinerary() { return Status::searching; }
  /// Returns a cell's squared distance from the goal, by which the ends of partial paths are
  /// ranked.
  [[nodiscard]] virtual int goal_distance(Point at) const {
    return squared_length(asked_goal_ - at);
  }
  /// Returns a lower bound on the cost of any path to this cell that the search has yet to find.
  [[nodiscard]] virtual double least_cost_to(Point) const { return 0; }

  [[nodiscard]] Status check_ends();
  bool begin_when_clear(OverheadBudget& overhead);
  Status search_with_pauses(std::uint64_t budget);
  /// Does the recount or scan that is due. Returns a status if the call must end, and else nothing.
  std::optional<Status> pause(OverheadBudget& overhead);
  [[nodiscard]] std::uint64_t expansions_to_pause() const;

  // These functions serve partial paths, and are defined in partial_paths.cpp.
  void start_scan();
  void head_for_nearest();
  void continue_scan(std::uint64_t units);
  /// True if the search has reached the cheapest of the nearest cells, by its cheapest path.
  bool has_reached_nearest();
  double cost_to(Point end);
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
  /// True if the search must also clear tables, recount regions or scan for the nearest cells.
  bool has_pauses_ = false;
  bool has_begun_ = false;
  /// This is `LiveRegions::closings` at the start if those may have cut the goal off, and else 0.
  std::uint64_t uncounted_closings_ = 0;
  Counters counters_;
  Path turns_;
  Path cells_;

  Point asked_goal_;
  /// These reached cells tie for nearest to the goal. The costs of the first `nearest_costed_` are
  /// known, and the least of those costs is `nearest_cost_`.
  std::vector<Point> nearest_;
  int least_goal_distance_ = 0;
  std::size_t nearest_costed_ = 0;
  double nearest_cost_ = 0;
  /// This scan finds the nearest reachable cells, so that the search need not expand the whole
  /// region.
  NearestCells scan_;
  bool is_scanned_ = false;
  /// The search next continues `scan_` at this number of expansions.
  std::uint64_t next_scan_ = 0;
  /// So many of the scan's cells are known to be no cheaper than `nearest_cost_`.
  std::size_t cells_ruled_out_ = 0;
};

}  // namespace gridpath
