#include "algorithms/jps/jps.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "check/reference_search.hpp"
#include "generate/maps.hpp"
#include "search/index.hpp"
#include "support/job.hpp"
#include "support/random.hpp"
#include "testing/allocations.hpp"
#include "testing/arbitrary.hpp"
#include "testing/fixtures.hpp"
#include "testing/seeds.hpp"

namespace gridpath {
namespace {

/// Makes a seeded map on which most cells have one cost, and edits it.
class FewOddCells {
 public:
  FewOddCells(std::uint64_t seed, Rules rules) : random_(seed), rules_(rules) {
    rules_.step_cost =
        one_of({StepCost::enter, StepCost::enter, StepCost::mean, StepCost::touched});
    rules_.unit_size = one_of({1, 1, 1, 2});
    rules_.unit_pays = one_of({UnitPays::corner, UnitPays::max});
    const Extent extent{random_.between(6, 70), random_.between(6, 30)};
    grid_ =
        generate_map({.extent = random_.chance(0.5) ? extent : Extent{extent.height, extent.width},
                      .seed = seed,
                      .density = one_of({0.0, 0.01, 0.05, 0.2})});
    grid_.set_cost({0, 0}, 2);  // Later edits may bring costs only to a map that has had some.
    for_each_point(grid_.extent(), [this](Point cell) {
      grid_.set_cost(cell, grid_.is_free(cell) ? usual_ : wall);
    });
    for (int edits = random_.below(4); edits > 0; --edits) {
      edit();
    }
  }

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] Rules rules() const { return rules_; }
  Query any_query() { return {any_cell(), any_cell()}; }

  /// Paints scattered cells, a road or a patch with one cost, and returns the areas of the cells.
  std::vector<Area> edit() {
    const double ratio = one_of({1.0, wall, 0.001, 0.25, 0.5, 0.9, 1.1, 2.0, 5.0, 1000.0});
    const double odd = usual_ * (is_only_dear_ ? std::max(ratio, 1 / ratio) : ratio);
    const double cost = odd == wall ? wall : std::clamp(odd, min_cell_cost, max_cell_cost);
    std::vector<Area> areas = any_shape();
    for (Area& area : areas) {
      area = area.grown(0, 0, grid_.extent());
      for_each_point(area, [&](Point cell) { grid_.set_cost(cell, cost); });
    }
    return areas;
  }

 private:
  template <class T>
  T one_of(std::initializer_list<T> values) {
    return values.begin()[random_.below(values.size())];
  }

  Point any_cell() { return {random_.below(grid_.width()), random_.below(grid_.height())}; }

  std::vector<Area> any_shape() {
    Point at = any_cell();
    if (random_.chance(0.3)) {
      return {square_at(at, random_.between(1, 5))};
    }
    const bool is_road = random_.chance(0.5);
    auto heading = static_cast<Direction>(random_.below(8));
    std::vector<Area> cells(random_.between(1, 16));
    for (Area& cell : cells) {
      cell = square_at(at, 1);
      heading = random_.chance(0.15) ? veer_left(heading) : heading;
      at = is_road ? at + step(heading) : any_cell();
    }
    return cells;
  }

  Random random_;
  double usual_ = one_of({1.0, 1.0, 0.1, 3.0, 0.002, 9000.0});
  bool is_only_dear_ = random_.chance(0.3);
  Rules rules_;
  Grid grid_;
};

/// Returns what is wrong with an answer. The checker's tolerance would hide a missed cheap cell.
std::string fault_in_jumps(Solver& solver, const StepRules& rules, Query query) {
  const Answer answer = ask(solver, query);
  const double least = reference_search(rules, query).value_or(wall);
  if (has_path(answer.reported.status) != (least < wall) ||
      (least < wall && std::abs(answer.reported.cost - least) > 1e-11 * least)) {
    return to_string(query.start) + " to " + to_string(query.goal) + " is not the cheapest";
  }
  if (ask(solver, query, 3) != answer) {
    return "slices change the answer";
  }
  return check_path(rules, query, answer.reported, answer.cells, PathForm::cells).value_or("") +
         check_path(rules, query, answer.reported, answer.turns, PathForm::turns).value_or("");
}

std::string fault_between_edits(FewOddCells& map) {
  const std::unique_ptr<Index> index =
      AlgorithmChoice("jps", map.rules()).prepare(map.grid()).index;
  const std::unique_ptr<Solver> solver = index->make_solver();
  std::string faults;
  for (int round = 0; round < 4 && faults.empty(); ++round) {
    // A search that an edit interrupts may give a wrong answer, but must end.
    solver->start(map.any_query());
    solver->advance(2);
    index->update(map.grid(), map.edit());
    solver->advance();
    solver->path();
    index->refresh(Job());
    for (int number = 0; number < 3; ++number) {
      faults += fault_in_jumps(*solver, {map.grid(), map.rules()}, map.any_query());
    }
  }
  return faults;
}

TEST(Jps, FindsTheCheapestPathAmongFewOddCellsAfterEachEdit) {
  constexpr int maps_per_rule_set = 40;
  Random seeds(test_seed(1));
  for (const Rules& rules : every_rule_set()) {
    for (int number = 0; number < maps_per_rule_set; ++number) {
      FewOddCells map(seeds.next(), rules);
      ASSERT_EQ(fault_between_edits(map), "") << "map " << number << map.grid();
    }
  }
}

/// Returns an open map of cost 3, with `count` scattered cells of another cost.
Grid with_scattered_cells(int count, double cost) {
  Grid grid({256, 256}, 3);
  Random random(test_seed(2));
  for (int number = 0; number < count; ++number) {
    grid.set_cost({random.below(256), random.below(256)}, cost);
  }
  return grid;
}

constexpr Query across_the_map{{3, 10}, {250, 170}};

TEST(Jps, ExpandsFarFewerNodesThanAstarAndAllocatesNothingOnceWarm) {
  // The last map has more cheap cells than the heuristic lists.
  for (const auto& [count, cost] : {std::pair(100, 9.0), {100, 0.001}, {300, 1.0}}) {
    const Grid grid = with_scattered_cells(count, cost);
    const IndexedSolver jps(AlgorithmChoice("jps").prepare(grid).index);
    const Answer answer = ask(*jps.solver, across_the_map);
    const Answer expected = ask(AlgorithmChoice("astar"), grid, across_the_map);
    EXPECT_NEAR(answer.reported.cost, expected.reported.cost, 1e-9);
    EXPECT_LT(10 * answer.counters.expanded, expected.counters.expanded) << cost;
    const std::size_t before = allocation_count();
    jps.solver->solve(across_the_map);
    jps.solver->path();
    EXPECT_EQ(allocation_count(), before);
  }
}

TEST(Jps, AnswersAsIfPreparedAfreshWhileTheUsualCostChanges) {
  Grid grid = with_scattered_cells(20, 1);
  const IndexedSolver jps(AlgorithmChoice("jps").prepare(grid).index);
  for (int y = 0; y < grid.height(); y += 32) {
    const Area band{{0, y}, {grid.width(), y + 32}};
    for_each_point(band, [&](Point cell) { grid.set_cost(cell, grid.cost(cell) == 1 ? 1 : 7); });
    jps.index->update(grid, std::array{band});
    EXPECT_EQ(suits_jump_points(grid, {}), band.end.y == grid.height());
    EXPECT_TRUE(ask(*jps.solver, across_the_map) ==
                ask(AlgorithmChoice("jps"), grid, across_the_map));
  }
}

TEST(Jps, SuitsMapsThatAreMostlyOfOneCost) {
  EXPECT_TRUE(suits_jump_points(Grid({9, 9}), {}));
  EXPECT_TRUE(suits_jump_points(with_scattered_cells(100, 0.5), {}));
  EXPECT_FALSE(suits_jump_points(with_scattered_cells(2000, 0.5), {}));
  EXPECT_FALSE(suits_jump_points(grid_from({".2"}), {}));
  EXPECT_FALSE(suits_jump_points(Grid({9, 9}), {.diagonal_cost = 1.5}));
}

}  // namespace
}  // namespace gridpath
