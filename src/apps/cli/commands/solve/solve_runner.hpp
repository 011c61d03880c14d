#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "cli/common/console.hpp"
#include "cli/output/solve_result.hpp"
#include "draw/scene.hpp"
#include "formats/queries/query_request.hpp"
#include "gridpath/pathfinder.hpp"

namespace gridpath::cli {

/// This runs and times one algorithm's queries through the library's public interface.
class SolveRunner {
 public:
  SolveRunner(const SolveSettings& settings, const std::string& algorithm, const LoadedMap& map);
  SolveRunner(const SolveRunner&) = delete;
  SolveRunner& operator=(const SolveRunner&) = delete;

  /// Builds now the index that most queries need, so that the first query does not wait for it.
  void warm_up();
  [[nodiscard]] std::optional<Cells> cells() const { return result_template_.cells; }

  /// Runs and checks a query. The checker uses `seen`, the map with other units' cells as walls.
  [[nodiscard]] SolveResult answer(Point start, const Itinerary& itinerary, const Grid& seen);
  /// Applies a valid edit, and returns the time that the algorithm took for it.
  Nanoseconds apply(const MapEdit& edit);

  [[nodiscard]] const Pathfinder& pathfinder() const { return pathfinder_; }
  [[nodiscard]] std::string reason() const { return search_.reason(); }
  /// Returns the data for drawing the search behind `result`, which must be the latest answer.
  [[nodiscard]] DrawnSearch drawn(const SolveResult& result);

 private:
  [[nodiscard]] QueryOptions asking(const Itinerary& itinerary) const;
  void run(SolveResult& result);
  void smooth(TimedAnswer& answer);
  [[nodiscard]] Fault find_fault(const SolveResult& result, const Grid& seen) const;

  const SolveSettings* settings_;
  AlgorithmInfo algorithm_;
  std::optional<ProgressBar> bar_;
  Pathfinder pathfinder_;
  Search search_{pathfinder_};
  SolveResult result_template_;
  /// These own the points of the latest result's path, which the result only refers to.
  std::vector<PackedPoint> path_;
  std::vector<PackedPoint> unsmoothed_path_;
};

/// This holds a runner for each algorithm that `solve` was given, all on one map.
struct SolveSession {
  struct EditResult {
    /// This counts the cells whose cost is not what it was.
    std::size_t changed = 0;
    Nanoseconds time = 0;
  };

  std::vector<SolveResult> answer(Point start, const Itinerary& itinerary);
  /// Throws an `Error` unless the edit lies on the map and every algorithm takes it.
  void require_valid(const MapEdit& edit) const;
  /// Applies a valid edit to the map of each algorithm, and to the checker's.
  EditResult apply(const MapEdit& edit);
  /// Gives the cells that were walled off for other units their real costs again.
  void uncover_cells();
  /// Returns the map with its real costs in the cells that were walled off for other units.
  [[nodiscard]] Grid bare_map() const;

  const SolveSettings* settings;
  /// This is the map for the checker and for pictures. Cells that the latest query had to avoid
  /// because of other units are walls in it, and `covered_cells` holds their real costs.
  Grid seen;
  std::vector<CellCost> covered_cells;
  std::deque<SolveRunner> runners;
};

}  // namespace gridpath::cli
