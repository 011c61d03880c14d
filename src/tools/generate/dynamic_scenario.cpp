#include "generate/dynamic_scenario.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <memory>

#include "algorithms/choice.hpp"
#include "formats/queries/patch_script.hpp"
#include "generate/queries.hpp"
#include "grid/area.hpp"
#include "grid/direction.hpp"
#include "grid/outcome.hpp"
#include "grid/path.hpp"
#include "search/index.hpp"
#include "search/solver.hpp"
#include "support/random.hpp"

namespace gridpath {
namespace {

constexpr int usual_patch_size = 8;

/// Returns the costs that patches give to cells: the map's lowest and highest, so that a heuristic
/// stays as good as it was. A map of one cost gets half and twice that.
CellCosts::Range patch_costs_for(const Grid& grid) {
  const auto [cheapest, dearest] = grid.costs().range();
  if (cheapest < dearest) {
    return {cheapest, dearest};
  }
  return {std::max(cheapest / 2, min_cell_cost), std::min(dearest * 2, max_cell_cost)};
}

class PatchMaker {
 public:
  /// `first` is the map before any patch, and `now` the map as it changes.
  PatchMaker(const Grid& first, const Grid& now, const DynamicRecipe& recipe)
      : first_(&first),
        now_(&now),
        side_(recipe.patch_size.value_or(first.has_costs() ? usual_patch_size : 0)),
        costs_(patch_costs_for(first)),
        random_(recipe.seed) {}

  /// True if the next patch comes before the query `id`. Squares are spaced evenly, each in the
  /// middle of its share of the queries, and a barrier comes at the start of its share.
  [[nodiscard]] bool is_due(std::size_t id, const DynamicRecipe& recipe) const {
    if (side_ == 0 || id + 1 == recipe.queries) {
      return made_ * recipe.queries < recipe.patches * (id + 1);
    }
    return ((2 * made_) + 1) * recipe.queries <= 2 * recipe.patches * id;
  }

  /// Adds the next patch to the script, and returns its top left. `path` is the latest answer.
  Point add_patch(PatchScript& script, PathView path) {
    const std::size_t number = made_++;
    if (first_->has_costs() && number % 2 == 1) {
      const bool raises = number % 4 == 1;
      const double cost = raises ? costs_.dearest : costs_.cheapest;
      return add(script, square_that_changes(raises ? path : PathView(), cost),
                 [&](Point cell) { return now_->is_free(cell) ? cost : wall; });
    }
    if (!standing_.empty() && random_.chance(0.4)) {
      const Area oldest = standing_.front();
      standing_.pop_front();
      return add(script, oldest, [this](Point cell) { return first_->cost(cell); });
    }
    standing_.push_back(side_ == 0 ? barrier_on(path) : square_that_changes(path, wall));
    return add(script, standing_.back(), [](Point) { return wall; });
  }

 private:
  template <class CostOf>
  static Point add(PatchScript& script, Area area, CostOf cost_of) {
    Grid& patch = script.patches.emplace_back(area.extent());
    for_each_point(area, [&](Point cell) { patch.set_cost(cell - area.first, cost_of(cell)); });
    return area.first;
  }

  /// Returns a random cell of `path`, or of the map if the path is empty.
  Point cell_on(PathView path) {
    return path.empty() ? Point{random_.below(first_->width()), random_.below(first_->height())}
                        : Point(path[random_.below(path.size())]);
  }

  Area barrier_on(PathView path) {
    const Point middle = cell_on(path);
    // The random numbers are drawn in separate statements, so every compiler keeps their order.
    const int reach = random_.between(2, 10);
    const Point arm = step(random_.chance(0.5) ? east : south) * reach;
    return Area{middle - arm, middle + arm + Point{2, 2}}.grown(0, 0, first_->extent());
  }

  /// Returns a square round a free cell that does not cost `cost` yet, on `path` if it has one. The
  /// square is moved to lie on the map.
  Area square_that_changes(PathView path, double cost) {
    constexpr int tries_on_path = 20;
    constexpr int most_tries = 1000;
    Point middle = cell_on(path);
    for (int tries = 1;
         tries < most_tries && (!now_->is_free(middle) || now_->cost(middle) == cost); ++tries) {
      middle = cell_on(tries < tries_on_path ? path : PathView());
    }
    const auto start_along = [this](int centre, int length) {
      return std::clamp(centre - (side_ / 2), 0, std::max(length - side_, 0));
    };
    return square_at(
               {start_along(middle.x, first_->width()), start_along(middle.y, first_->height())},
               side_)
        .grown(0, 0, first_->extent());
  }

  const Grid* first_;
  const Grid* now_;
  /// This is the side of a square patch, or 0 if walls are barriers.
  int side_;
  CellCosts::Range costs_;
  Random random_;
  std::size_t made_ = 0;
  /// These are the walls that have been added and not removed, the oldest first.
  std::deque<Area> standing_;
};

}  // namespace

MapQueries generate_dynamic_scenario(const Grid& grid, Rules rules, const DynamicRecipe& recipe) {
  const auto script =
      std::make_shared<PatchScript>(PatchScript{.patches = {grid}, .placements = {{}}});
  MapQueries queries{.extent = grid.extent(),
                     .rows = generate_queries(grid, rules, recipe.queries, recipe.seed),
                     .script = script};
  Random(recipe.seed).shuffle(queries.rows);
  Grid now = grid;
  // Patches are placed on paths, so another of several shortest paths would change a seed's output.
  const AlgorithmChoice choice(grid.has_costs() ? "astar" : "auto", rules);
  const auto [index, solver] = IndexedSolver(choice.prepare(now).index);
  PatchMaker maker(grid, now, recipe);
  for (std::size_t id = 0; id < recipe.queries; ++id) {
    while (maker.is_due(id, recipe)) {
      const std::size_t patch = script->patches.size();
      const Placement placement{id, patch, maker.add_patch(*script, solver->path())};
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
