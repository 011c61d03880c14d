#include "algorithms/common/algorithm.hpp"

#include <utility>

#include "grid/area.hpp"
#include "grid/grid.hpp"
#include "grid/rules.hpp"
#include "support/job.hpp"

namespace gridpath {
namespace {

using SolverMaker = std::function<std::unique_ptr<Solver>(const OnlineIndex&)>;

/// This index has no tables, and makes its solvers with a function that it is given.
class IndexWithoutTables final : public OnlineIndex {
 public:
  IndexWithoutTables(const Grid& grid, Rules rules, SolverMaker maker)
      : OnlineIndex(grid, rules), maker_(std::move(maker)) {}

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override { return maker_(*this); }

  void update(const Grid& grid, std::span<const Area> changed) override {
    for (const Area area : changed) {
      update_graph(grid, area);
    }
  }

 private:
  SolverMaker maker_;
};

}  // namespace

void search_online(AlgorithmSetup& setup, SolverMaker make_solver) {
  setup.build = [maker = std::move(make_solver)](const Grid& grid, Rules rules, const Job&) {
    return std::make_unique<IndexWithoutTables>(grid, rules, maker);
  };
}

}  // namespace gridpath
