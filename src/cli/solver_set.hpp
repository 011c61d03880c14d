#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "cli/solve_result.hpp"
#include "gridpath/algorithms/choice.hpp"
#include "gridpath/bench/timed_query.hpp"
#include "gridpath/draw/scene.hpp"
#include "gridpath/formats/read_options.hpp"
#include "gridpath/grid/area.hpp"
#include "gridpath/grid/grid.hpp"
#include "gridpath/grid/occupancy.hpp"
#include "gridpath/grid/rules.hpp"
#include "gridpath/search/index.hpp"
#include "gridpath/search/searcher.hpp"
#include "gridpath/search/solver.hpp"

namespace gridpath::cli {

/// What `solve` asks of every algorithm, whatever the query.
struct SolveSettings {
  std::string map_name;
  Rules rules;
  QuerySettings query;
  Occupancy occupancy;
  std::filesystem::path cache;
  /// Hold each answer to its promise, by the reference search.
  bool checks_promise = false;
  std::optional<double> fail_above;
};

/// The chosen algorithms on one map. Other units' cells are walls, but not those under the start,
/// so the algorithms are prepared again for a start that changes which those are.
class SolverSet {
 public:
  SolverSet(const SolveSettings& settings, std::span<const Choice> choices, LoadedMap map);

  /// Prepares now what most starts need.
  void warm_up() { prepare_for({}); }

  /// Each algorithm's checked answer, valid until the next query.
  std::span<SolveResult> answer(Query query);

  /// The last answers, for pictures. Tracing one spoils the path that `answer` gave.
  [[nodiscard]] std::vector<DrawnSearch> drawn_searches() const;

  /// The map as the last query saw it.
  [[nodiscard]] const Grid& grid() const { return grid_; }

 private:
  void wall_off(const std::vector<Point>& cells);
  void prepare_for(Area own);
  void ask(const Choice& choice, Solver& solver, SolveResult& result) const;
  [[nodiscard]] Fault find_fault(const Promise& promise, const SolveResult& result) const;
  [[nodiscard]] std::optional<Status> refusal(Query query, bool is_goal_taken) const;

  const SolveSettings* settings_;
  std::span<const Choice> choices_;
  Grid grid_;
  /// The cells that are walls for now, and what they cost before.
  std::vector<Point> barred_;
  std::vector<double> hidden_costs_;
  std::vector<Searcher> entries_;
  std::vector<SolveResult> results_;
};

}  // namespace gridpath::cli
