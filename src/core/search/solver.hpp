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
#include "support/upkeep.hpp"

namespace gridpath {

class MoveGraph;
class LiveRegions;
struct Course;

enum class Aim : std::uint8_t {
  goal,
  /// Short of the goal, settle for the reached cell that is nearest to it as the crow flies, and of
  /// several the cheapest. It needs `Feature::partial`.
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

  /// Drops any search in progress and begins another. Throws if an end is outside the map.
  /// Only the solvers that are made for it take a `course`, which must outlive the search.
  void start(Query query, Aim aim = Aim::goal, const Course* course = nullptr);

  /// Expands at most `budget` nodes, or fewer if the call's `Upkeep` runs out. `Status::searching`
  /// means that it is not done yet.
  Status advance(std::uint64_t budget = unlimited) {
    if (status_ == Status::searching) {
      status_ = has_pauses_ ? search_with_pauses(budget) : search(budget);
      if (status_ == Status::no_path && aim_ == Aim::nearest) [[unlikely]] {
        settle_for_nearest();
      }
    }
    return status_;
  }

  /// Ends a search that is not done, as `gave_up` or `partial`.
  Status stop();

  Status solve(Query query, Aim aim = Aim::goal) {
    start(query, aim);
    return advance();
  }

  /// Pulls the path taut, which makes it an any-angle path and never dearer. It needs rules
  /// that `allows_any_angle`.
  void smooth();

  /// The path that was found, or an empty one. It is valid until the next `start`. An any-angle
  /// path has only its own form, whichever is asked for.
  PathView path(PathForm form = PathForm::cells);
  [[nodiscard]] bool is_any_angle() const { return is_any_angle_; }
  [[nodiscard]] bool is_in_plane() const { return abilities_.in_plane; }
  /// The form that `path` then has.
  [[nodiscard]] PathForm form_given(PathForm asked) const {
    const PathForm on_cells = is_any_angle_ ? PathForm::any_angle : asked;
    return is_in_plane() ? PathForm::plane : on_cells;
  }
  /// The point that stands for a cell in its paths.
  [[nodiscard]] Point end_for(Point cell) const;
  /// The cost of `path()`, added up from its steps.
  double cost();
  [[nodiscard]] Counters counters() const { return counters_; }

  /// Row by row, each cell's cost to the goal, if the search has found them all.
  [[nodiscard]] virtual std::span<const double> field() const { return {}; }

  [[nodiscard]] const MoveGraph& graph() const { return *graph_; }
  /// Null if the algorithm keeps none.
  [[nodiscard]] const LiveRegions* regions() const { return regions_; }

  /// For an algorithm with `Feature::trace`. Null ends the observing.
  void observe(SearchObserver* observer) { observer_ = observer; }

 protected:
  struct Abilities {
    bool partial = false;
    bool any_angle = false;
    bool in_plane = false;
    /// It overrides `clear`.
    bool clears = false;
  };

  /// For a solver that hands on another's paths.
  static Abilities paths_of(const Solver& other) {
    return {.any_angle = other.abilities_.any_angle, .in_plane = other.is_in_plane()};
  }

  /// Without `regions`, the algorithm must find out for itself that a goal is unreachable.
  Solver(const MoveGraph& graph, const LiveRegions* regions)
      : Solver(graph, regions, Abilities()) {}
  Solver(const MoveGraph& graph, const LiveRegions* regions, Abilities abilities)
      : graph_(&graph), regions_(regions), abilities_(abilities), scan_(graph, regions) {}

  /// Once a search heads for the nearest cell or has settled for it, that is the goal.
  [[nodiscard]] Query query() const { return query_; }
  [[nodiscard]] Point asked_goal() const { return asked_goal_; }
  [[nodiscard]] Status status() const { return status_; }
  [[nodiscard]] const Course* course() const { return course_; }
  [[nodiscard]] Aim aim() const { return aim_; }
  /// Makes the cell at which a course has ended the goal.
  void end_at(Point end) { query_.goal = end; }
  Counters& tally() { return counters_; }

  /// Whether the two below are to be called. A hot loop asks once, and is compiled both ways.
  [[nodiscard]] bool is_watched() const { return observer_ != nullptr || aim_ == Aim::nearest; }
  void note_reached(Point at, Point parent, double g, double h);
  void note_expanded(Point at);

  /// The cost of the path as it was found.
  virtual double found_cost();

 private:
  /// Works at removing what the last search left in the tables, and returns whether they are clear.
  virtual bool clear(Upkeep&) { return true; }
  /// Sets up a search for `query()`, whose start is open and is not the goal.
  virtual void begin() = 0;
  virtual Status search(std::uint64_t budget) = 0;
  /// Fills an empty path after a search has found one.
  virtual void write_turns(Path& turns) = 0;
  virtual void write_cells(Path& cells);

  /// For a course, in place of `screen`. The start is open.
  virtual Status screen_course() { return Status::searching; }
  /// The squared distance by which partial paths are ranked.
  [[nodiscard]] virtual int shortfall(Point at) const { return squared_length(asked_goal_ - at); }
  /// For a partial path: no path to this cell that the search has yet to find costs less.
  [[nodiscard]] virtual double least_cost_to(Point) const { return 0; }

  [[nodiscard]] Status screen();
  bool begin_when_clear(Upkeep& upkeep);
  Status search_with_pauses(std::uint64_t budget);
  /// Does what is due at this number of expansions. Returns nothing if the search is to go on.
  std::optional<Status> pause(Upkeep& upkeep);
  [[nodiscard]] std::uint64_t expansions_to_pause() const;

  // These are for partial paths, in partial_paths.cpp.
  void start_scan();
  void head_for_nearest();
  void scan_on(std::uint64_t units);
  /// Whether the search has reached the cheapest of the nearest cells, by its cheapest path.
  bool has_reached_nearest();
  double cost_to(Point end);
  void settle_for_nearest();

  const MoveGraph* graph_;
  const LiveRegions* regions_;
  Abilities abilities_;
  SearchObserver* observer_ = nullptr;
  Query query_;
  Aim aim_ = Aim::goal;
  const Course* course_ = nullptr;
  Status status_ = Status::no_path;
  bool is_any_angle_ = false;
  /// There is more to do than to expand nodes.
  bool has_pauses_ = false;
  bool has_begun_ = false;
  /// Unless it is 0, so many closings of cells may have cut the goal off.
  std::uint64_t closings_in_doubt_ = 0;
  Counters counters_;
  Path turns_;
  Path cells_;

  Point asked_goal_;
  /// The reached cells that tie for nearest. The first so many have been priced, and the cheapest
  /// of those costs `nearest_cost_`.
  std::vector<Point> nearest_;
  int least_shortfall_ = 0;
  std::size_t nearest_priced_ = 0;
  double nearest_cost_ = 0;
  /// It tells which cells those will be in the end, so that the search need not reach all others.
  NearestCells scan_;
  bool is_scanned_ = false;
  /// The number of expansions at which the search next turns to the scan.
  std::uint64_t next_look_ = 0;
  /// So many of the scan's cells are known to be no cheaper than `nearest_cost_`.
  std::size_t cells_ruled_out_ = 0;
};

}  // namespace gridpath
