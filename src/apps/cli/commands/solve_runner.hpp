#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/common/progress_bar.hpp"
#include "cli/output/solve_result.hpp"
#include "draw/scene.hpp"
#include "gridpath/pathfinder.hpp"

namespace gridpath::cli {

/// Puts queries to one algorithm through the library's public interface, and times them.
class SolveRunner {
 public:
  SolveRunner(const SolveSettings& settings, const std::string& algorithm, const LoadedMap& map);
  SolveRunner(const SolveRunner&) = delete;
  SolveRunner& operator=(const SolveRunner&) = delete;

  /// Prepares now what most queries need.
  void warm_up();
  [[nodiscard]] std::optional<Cells> cells() const { return blank_.cells; }

  /// `seen` is the map with the cells that are barred to this query, for the checker.
  [[nodiscard]] SolveResult answer(Point start, const Course& course, const Grid& seen);
  [[nodiscard]] const Pathfinder& pathfinder() const { return pathfinder_; }
  [[nodiscard]] std::string reason() const { return search_.reason(); }
  /// The last answer, for pictures.
  [[nodiscard]] DrawnSearch drawn(const SolveResult& result);

 private:
  [[nodiscard]] QueryOptions asking(const Course& course) const;
  void run(SolveResult& result);
  void smooth(TimedAnswer& answer);
  [[nodiscard]] Fault find_fault(const SolveResult& result, const Grid& seen) const;

  const SolveSettings* settings_;
  AlgorithmInfo algorithm_;
  std::optional<ProgressBar> bar_;
  Pathfinder pathfinder_;
  Search search_{pathfinder_};
  SolveResult blank_;
  /// What the last result's paths refer to.
  std::vector<PackedPoint> path_;
  std::vector<PackedPoint> rough_path_;
};

}  // namespace gridpath::cli
