#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "api/prepared_map.hpp"
#include "grid/path.hpp"

namespace gridpath {

/// This is one search's copy of a pathfinder's map, on which other units' cells are walls.
class OccupiedMap {
 public:
  /// Says whether the copy is indexed for the pathfinder's algorithm or for its fallback.
  enum class For : std::uint8_t { algorithm, fallback };

  explicit OccupiedMap(For use) : use_(use) {}

  /// True if the copy has been made, and the cells of other units in it differ from `walls`.
  [[nodiscard]] bool has_other_walls(std::vector<Point> walls) const;
  /// Returns the copy, updated to match `shared` except that the cells `walls` are walls too.
  const PreparedMap& follow(const PreparedMap& shared, std::vector<Point> walls);
  /// Applies the latest changes of `shared` to the copy, in which other units' cells stay walls.
  const PreparedMap& catch_up(const PreparedMap& shared);

 private:
  /// True if `shared` has got its first link since the copy was made. The two share all later ones.
  [[nodiscard]] bool lacks_links_of(const PreparedMap& shared) const;
  void copy(const PreparedMap& shared);
  void change(const PreparedMap& shared, std::span<const Point> toggled);

  For use_;
  std::unique_ptr<PreparedMap> map_;
  /// These are the cells of other units, sorted row by row.
  std::vector<Point> walls_;
  std::uint64_t changes_seen_ = 0;
};

/// This chooses the map and the solver for each query of one `Search`, and keeps them for reuse.
/// The map is the pathfinder's own, or a copy on which other units are walls.
class SolverSelector {
 public:
  /// The three arguments must outlive the selector, which reads the current query from them.
  SolverSelector(const PreparedMap& shared, const Itinerary& itinerary, const QueryOptions& options)
      : shared_(&shared), itinerary_(&itinerary), options_(&options), map_(&shared) {}

  /// Goes back to the pathfinder's own map, between two queries.
  void reset();
  /// Chooses the map and solver for a query on which the `occupied` cells are walls. If those have
  /// changed and `may_wait` is false, `Algorithm::fallback` runs, so that no slow index is rebuilt.
  void select(const std::vector<Point>& occupied, bool may_wait);
  /// Chooses the solver again after the pathfinder's map has changed. True if the index is new.
  bool catch_up();
  /// Returns the time and memory that the chosen index took. Also indexes the map with `occupied`
  /// as walls for `Algorithm::fallback`, which `Search::start` runs once other units have moved.
  Preparation prepare(const std::vector<Point>& occupied);

  [[nodiscard]] const PreparedMap& map() const { return *map_; }
  [[nodiscard]] Solver& solver() const { return *solver_; }
  /// Returns the name of the algorithm that answers the current query.
  [[nodiscard]] std::string_view resolved() const;

 private:
  /// This holds an index and the solvers that work on it. Each is made when it is first needed.
  struct SolverSet {
    std::shared_ptr<const Index> index;
    std::unique_ptr<Solver> direct;
    /// This solver takes the queries that need a feature which the pick of "auto" lacks.
    std::unique_ptr<Solver> astar;
    /// This solver avoids other units with the help of the pathfinder's own index.
    std::unique_ptr<Solver> guided;
    /// This solver leads `waypoint_legs` through waypoints.
    std::unique_ptr<Solver> waypoints;
    const Solver* waypoint_legs = nullptr;
    std::unique_ptr<Solver> general_astar;

    /// Switches to the index `next` and drops the old solvers. False if it is in use already.
    bool use(const std::shared_ptr<Index>& next);
  };

  /// True if the query has waypoints, goals or a start that `solver` cannot take, even by way of a
  /// wrapper.
  [[nodiscard]] bool needs_general_astar(const Solver& solver) const;
  /// True if the query needs a feature that the pick of "auto" lacks.
  [[nodiscard]] bool needs_astar() const;
  [[nodiscard]] bool has_fallback() const;
  /// True if other units are avoided with the help of the pathfinder's index as it is.
  [[nodiscard]] bool guides_round_units() const;
  OccupiedMap& chosen_copy() { return uses_fallback_ ? fallback_map_ : occupied_map_; }
  /// Points `solver_` at the right solver for `map_`. Returns true if the index has been replaced.
  bool choose_solver();
  Solver& astar_on(SolverSet& solvers) const;
  Solver& guided_on(SolverSet& solvers);

  const PreparedMap* shared_;
  const Itinerary* itinerary_;
  const QueryOptions* options_;
  OccupiedMap occupied_map_{OccupiedMap::For::algorithm};
  /// This copy of the map is prepared for the algorithm that `Algorithm::fallback` names, if any.
  OccupiedMap fallback_map_{OccupiedMap::For::fallback};
  /// The current query runs on this map: the pathfinder's, or a copy with other units as walls.
  const PreparedMap* map_;
  SolverSet shared_solvers_;
  SolverSet occupied_solvers_;
  SolverSet fallback_solvers_;
  bool uses_fallback_ = false;
  /// This is the pathfinder's index on which `SolverSet::guided` relies.
  std::weak_ptr<const Index> guide_index_;
  Solver* solver_ = nullptr;
  /// True if A* answers the current query in place of the algorithm that was chosen or picked.
  bool is_astar_ = false;
};

}  // namespace gridpath
