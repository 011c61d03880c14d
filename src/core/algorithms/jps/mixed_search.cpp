#include "algorithms/jps/mixed_search.hpp"

#include <utility>

#include "algorithms/jps/path_shifter.hpp"
#include "search/fill_cells.hpp"

namespace gridpath {
namespace {

/// Where no cell is cheaper than usual, a shortest path on the plain map is the cheapest too if it
/// can be shifted round the dear cells. So the plain search, which is the quickest, has the first
/// try there.
class MixedSearch final : public Solver, private SearchObserver {
 public:
  MixedSearch(const OnlineIndex& index, const TerrainTables& tables, JpsSolvers solvers)
      : Solver(index.graph(), &index.regions()),
        odd_cells_(&tables.cells),
        steps_(&tables.steps),
        solvers_(std::move(solvers)) {}

 private:
  void begin() override {
    shifted_.clear();
    if (!odd_cells_->are_few()) {
      hand_to(*solvers_.fallback);
    } else {
      hand_to(odd_cells_->cheap_count() == 0 ? *solvers_.plain : *solvers_.terrain);
    }
  }

  void hand_to(Solver& solver) {
    solver_ = &solver;
    earlier_ = counters();
    solver.observe(is_watched() ? this : nullptr);
    solver.start(query());
  }

  Status search(std::uint64_t budget) override {
    const std::uint64_t before = counters().expanded;
    const Status status = advance_solver(budget);
    if (status != Status::found || !is_plain() || avoids_dear_cells()) {
      return status;
    }
    hand_to(*solvers_.terrain);
    return advance_solver(budget - (counters().expanded - before));
  }

  Status advance_solver(std::uint64_t budget) {
    solver_->observe(is_watched() ? this : nullptr);
    const Status status = solver_->advance(budget);
    mutable_counters() = {earlier_.expanded + solver_->counters().expanded,
                          earlier_.generated + solver_->counters().generated};
    return status;
  }

  [[nodiscard]] bool is_plain() const { return solver_ == solvers_.plain.get(); }

  bool avoids_dear_cells() {
    if (odd_cells_->count() == 0) {
      return true;
    }
    fill_cells(solver_->path(PathForm::turns), shifted_);
    if (!shift_round_dear_steps({shifted_.make_room(0), shifted_.size()}, graph(), *steps_)) {
      shifted_.clear();
    }
    return shifted_.size() > 0;
  }

  void write_turns(Path& turns) override {
    shifted_.size() > 0 ? keep_turns(shifted_.view(), turns)
                        : turns.assign(solver_->path(PathForm::turns));
  }
  void write_cells(Path& cells) override {
    shifted_.size() > 0 ? cells.assign(shifted_.view()) : fill_cells(path(PathForm::turns), cells);
  }

  void on_reach(Point at, Point parent, double g, double h) override {
    const double scale = is_plain() ? odd_cells_->usual_cost() : 1;
    note_reached(at, parent, scale * g, scale * h);
  }
  void on_expand(Point at) override { note_expanded(at); }

  const OddCells* odd_cells_;
  const OddSteps* steps_;
  JpsSolvers solvers_;
  Solver* solver_ = nullptr;
  /// These count the work on this query before `solver_` took it.
  Counters earlier_;
  /// This holds the cells of the plain search's path once it avoids the dear cells, and else none.
  Path shifted_;
};

}  // namespace

std::unique_ptr<Solver> make_mixed_search(const OnlineIndex& index, const TerrainTables& tables,
                                          JpsSolvers solvers) {
  return std::make_unique<MixedSearch>(index, tables, std::move(solvers));
}

}  // namespace gridpath
