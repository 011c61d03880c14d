#include "gridpath/world/repair/catalog_router.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "gridpath/algorithms/algorithm.hpp"
#include "gridpath/algorithms/choice.hpp"
#include "gridpath/error.hpp"
#include "gridpath/grid/area.hpp"
#include "gridpath/grid/grid.hpp"
#include "gridpath/grid/outcome.hpp"
#include "gridpath/grid/path.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/grid/rules.hpp"
#include "gridpath/search/index.hpp"
#include "gridpath/search/searcher.hpp"
#include "gridpath/search/solver.hpp"

namespace gridpath {
namespace {

class CatalogRouter final : public Router {
 public:
  CatalogRouter(const World& world, std::string_view algorithm, bool is_sliced) : world_(&world) {
    for (const UnitSpec& unit : world.units) {
      if (!by_size_.contains(unit.size)) {
        by_size_.emplace(
            unit.size,
            choose(algorithm, world.rules_for(unit.size), is_sliced).prepare(world.grid).index);
      }
    }
  }

  void update(const Grid& map, Point cell) override {
    for (auto& [size, searcher] : by_size_) {
      searcher.index->update(map, std::array{square_at(cell, 1)});
    }
  }

  void start(std::size_t unit, Query query, std::span<const Point>) override {
    solver_ = by_size_.at(world_->units[unit].size).solver.get();
    solver_->start(query);
  }

  Status advance(std::uint64_t& budget) override {
    const std::uint64_t before = solver_->counters().expanded;
    const Status status = solver_->advance(budget);
    budget -= solver_->counters().expanded - before;
    return status;
  }

  std::vector<Point> path() override {
    const PathView cells = solver_->path();
    return {cells.begin(), cells.end()};
  }

 private:
  static Choice choose(std::string_view algorithm, Rules rules, bool is_sliced) {
    Choice choice(algorithm, rules);
    choice.require_if(true, Feature::update, "a map that changes");
    choice.require_if(is_sliced, Feature::slice, "--budget");
    if (choice.promise().is_at_any_angle()) {
      throw Error(
          fmt::format("units move from cell to cell, and the paths of {} do not", choice.label()));
    }
    return choice;
  }

  const World* world_;
  std::map<int, Searcher> by_size_;
  Solver* solver_ = nullptr;
};

}  // namespace

std::unique_ptr<Router> make_catalog_router(const World& world, std::string_view algorithm,
                                            bool is_sliced) {
  return std::make_unique<CatalogRouter>(world, algorithm, is_sliced);
}

}  // namespace gridpath
