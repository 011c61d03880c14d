#include "generate/patches.hpp"

#include <deque>
#include <memory>

#include "algorithms/choice.hpp"
#include "formats/patch_script.hpp"
#include "generate/queries.hpp"
#include "generate/random.hpp"
#include "grid/area.hpp"
#include "grid/direction.hpp"
#include "grid/outcome.hpp"
#include "grid/path.hpp"
#include "grid/point.hpp"
#include "gridpath/error.hpp"
#include "search/index.hpp"
#include "search/searcher.hpp"
#include "search/solver.hpp"

namespace gridpath {
namespace {

class BarrierMaker {
 public:
  BarrierMaker(const Grid& grid, std::uint64_t seed) : grid_(&grid), random_(seed) {}

  /// Adds a patch to the script, and returns its corner.
  Point add_patch(PatchScript& script, PathView path) {
    const bool takes_down = !standing_.empty() && random_.chance(0.4);
    const Area area = takes_down ? take_oldest() : standing_.emplace_back(barrier_on(path));
    Grid& patch = script.patches.emplace_back(area.extent());
    for_each_point(area, [&](Point cell) {
      patch.set_cost(cell - area.first, takes_down ? grid_->cost(cell) : wall);
    });
    return area.first;
  }

 private:
  Area take_oldest() {
    const Area oldest = standing_.front();
    standing_.pop_front();
    return oldest;
  }

  Area barrier_on(PathView path) {
    const Point middle = path.empty()
                             ? Point{random_.below(grid_->width()), random_.below(grid_->height())}
                             : Point(path[random_.below(path.size())]);
    const int reach = random_.between(2, 10);  // Apart, as compilers order operands differently.
    const Point arm = step(random_.chance(0.5) ? east : south) * reach;
    return Area{middle - arm, middle + arm + Point{2, 2}}.grown(0, 0, grid_->extent());
  }

  const Grid* grid_;
  Random random_;
  std::deque<Area> standing_;
};

}  // namespace

MapQueries generate_dynamic_scenario(const Grid& grid, Rules rules, std::size_t query_count,
                                     std::size_t patch_count, std::uint64_t seed) {
  if (grid.has_costs()) {
    throw Error("a dynamic scenario cannot hold terrain costs");
  }
  const auto script =
      std::make_shared<PatchScript>(PatchScript{.patches = {grid}, .placements = {{}}});
  MapQueries queries{.extent = grid.extent(),
                     .rows = generate_queries(grid, rules, query_count, seed),
                     .script = script};
  Random(seed).shuffle(queries.rows);
  Grid now = grid;
  const auto [index, solver] = Searcher(AlgorithmChoice("auto", rules).prepare(now).index);
  BarrierMaker barriers(grid, seed);
  for (std::size_t id = 0; id < query_count; ++id) {
    while ((script->patches.size() - 1) * query_count < patch_count * (id + 1)) {
      const std::size_t patch = script->patches.size();
      const Placement placement{id, patch, barriers.add_patch(*script, solver->path())};
      script->placements.push_back(placement);
      script->apply(placement, now);
      index->update(now, std::array{script->area_of(placement)});
    }
    ScenarioRow& row = queries.rows[id];
    row.id = id;
    row.cost = solver->solve(row.query) == Status::found ? solver->cost() : unreachable_cost;
  }
  return queries;
}

}  // namespace gridpath
