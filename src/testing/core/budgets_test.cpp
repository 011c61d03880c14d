#include <algorithm>
#include <array>

#include "fields/dijkstra_variants.hpp"
#include "grid/area.hpp"
#include "grid/live_regions.hpp"
#include "testing/core/playground.hpp"

// These tests measure work by counting expansions, cells written and calls, and not by time.

namespace gridpath {
namespace {

/// Builds a square ring of walls at `radius` columns or rows from `middle`.
void wall_in(Pathfinder& pathfinder, Point middle, int radius) {
  pathfinder.fill({middle - Point{radius, radius}, (2 * radius) + 1, (2 * radius) + 1}, wall);
  pathfinder.fill({middle - Point{radius - 1, radius - 1}, (2 * radius) - 1, (2 * radius) - 1}, 1);
}

/// Advances a search to its end, and fails if any call overruns the budget.
Status finish_within(
    Search& search, std::uint64_t budget,
    const std::function<void(int)>& between_calls = [](int) {}) {
  for (int call = 0;; ++call) {
    const std::uint64_t before = search.expanded();
    const Status status = search.advance(budget);
    EXPECT_LE(search.expanded(), before + budget) << call;
    if (status != Status::searching || testing::Test::HasFailure()) {
      return status;
    }
    between_calls(call);
  }
}

int calls_before_an_expansion(Search& search) {
  int calls = 0;
  while (search.advance(1) == Status::searching && search.expanded() == 0) {
    ++calls;
  }
  return calls;
}

/// Advances `dijkstra` to its end with a budget of 100 a call, and returns the most cells whose
/// cost one call changed.
std::size_t most_costs_changed(FieldDijkstra& dijkstra) {
  std::size_t most = 0;
  for (bool is_done = false; !is_done;) {
    const std::vector before(dijkstra.costs().begin(), dijkstra.costs().end());
    is_done = dijkstra.advance(100);
    std::size_t changed = 0;
    for (std::size_t cell = 0; cell < before.size(); ++cell) {
      changed += before[cell] == dijkstra.costs()[cell] ? 0 : 1;
    }
    most = std::max(most, changed);
  }
  return most;
}

TEST(CoreBudgets, AFieldLosesItsCostsAFewAtATime) {
  Grid grid({150, 150});
  MoveGraph graph(grid, {});
  const std::unique_ptr<FieldDijkstra> dijkstra = make_field_dijkstra(graph);
  dijkstra->complete(Flow::to, std::array{Point{0, 0}}, wall);
  grid.set_cost({0, 0}, wall);
  graph.update(grid, square_at({0, 0}, 1));
  dijkstra->note_change(square_at({0, 0}, 1));
  EXPECT_LE(most_costs_changed(*dijkstra), OverheadBudget::least + 200);
  EXPECT_EQ(std::ranges::count(dijkstra->costs(), wall), 150 * 150);
}

TEST(CoreBudgets, AFieldThatStartsAgainClearsInSlicesAndShowsNothingOld) {
  Pathfinder pathfinder(level_of(600, 600), "field");
  Field field(pathfinder);
  field.compute(Flow::to, std::array{Point{0, 0}});
  field.start(Flow::to, std::array{Point{599, 599}}, 3);
  int calls = 0;
  for (; !field.advance(1) && field.expanded() == 0; ++calls) {
    ASSERT_EQ(field.cost({0, 0}), wall);
    ASSERT_EQ(field.reached(), 0U);
    ASSERT_EQ(std::ranges::count(field.costs(), wall), 600 * 600);
  }
  EXPECT_GE(calls, 3);
  field.mend();
  EXPECT_EQ(field.reached(), 11U);
}

TEST(CoreBudgets, ACellThatIsShownHasAWayWhileAFieldIsMended) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Random random(test_seed(seed));
    Pathfinder pathfinder(level_of(90, 90), "field", {seed % 2 == 0 ? Moves::four : Moves::eight});
    const std::array source{Point{3, 3}};
    Field field(pathfinder);
    field.compute(Flow::to, source);
    int calls = 0;
    for (bool is_whole = false; !is_whole || calls < 40; ++calls) {
      if (calls < 40 && random.chance(0.3)) {
        const int length = random.between(1, 60);
        pathfinder.fill({{random.between(4, 30), 0}, random.between(1, 30), length},
                        std::array{wall, 1.0, 1.0, seed < 4 ? 1 : 0.5}[random.below(4)]);
      }
      is_whole = field.advance(random.between(1, 200));
      const Point cell{random.below(90), random.below(90)};
      ASSERT_EQ(field.cost(cell), field.costs()[(90 * cell.y) + cell.x]);
      ASSERT_EQ(field.cost(cell) < wall, !field.path(cell).empty()) << seed << ' ' << calls;
    }
    Field fresh(pathfinder);
    fresh.compute(Flow::to, source);
    EXPECT_TRUE(std::ranges::equal(field.costs(), fresh.costs())) << seed;
  }
}

TEST(CoreBudgets, AFieldWithALongFrontMovesOnThoughEveryFrameHasAnEdit) {
  Pathfinder pathfinder(level_of(8000, 6), "field", {Moves::four});
  std::vector<Point> sources;
  for_each_point(Extent{8000, 1}, [&](Point cell) { sources.push_back(cell); });
  Field field(pathfinder);
  field.start(Flow::to, sources);
  for (int frame = 0; field.cost({4000, 5}) == wall; ++frame) {
    ASSERT_LT(frame, 2 * 8000 * 6 / 50);
    pathfinder.set_cost({0, 0}, frame % 2 == 0 ? wall : 1);
    field.advance(50);
  }
}

TEST(CoreBudgets, TheLastSearchIsClearedInSlices) {
  CostGrid level = level_of(400, 400);
  level.costs.front() = 2;
  for (const auto& [algorithm, turn_cost] :
       {std::pair("dijkstra", 0), {"textbook", 0}, {"dijkstra", 1}}) {
    Search search(
        Pathfinder(level, algorithm, {.moves = Moves::four, .turn_cost = 1.0 * turn_cost}));
    search.find({0, 0}, {399, 399});
    search.start({5, 5}, {9, 5}, {.partial = true});
    EXPECT_EQ(search.stop(), Status::partial);
    EXPECT_EQ(search.path(), std::vector{(Point{5, 5})});
    search.start({5, 5}, {9, 5});
    EXPECT_GE(calls_before_an_expansion(search), 5) << algorithm;
    EXPECT_EQ(finish_within(search, 1), Status::found);
    EXPECT_EQ(search.cost(), 4);
    search.find({0, 0}, {399, 399});
    EXPECT_EQ(search.find({5, 5}, {9, 5}, {.max_expanded = 2}), Status::gave_up);
    EXPECT_EQ(search.expanded(), 2U);
  }
}

/// Expects `live` to report nearby connected cells as connected. If `exactly` is set, it must also
/// report the others as separate.
void expect_joined(const MoveGraph& graph, const LiveRegions& live, bool exactly, Random& random) {
  const Regions truth(graph);
  const Extent extent = graph.extent();
  for (int pair = 0; pair < 300; ++pair) {
    const Point one{random.below(extent.width), random.below(extent.height)};
    const Point other = whole(extent).nearest_to(one + Point{random.below(9), 1});
    if (graph.open().test(one) && graph.open().test(other) &&
        (exactly || truth.connects(one, other))) {
      ASSERT_EQ(live.may_connect(one, other), truth.connects(one, other));
    }
  }
}

TEST(CoreBudgets, RegionsAreCountedInSlicesWhileCellsChange) {
  Random random(test_seed(1));
  for (const Corners corners : {Corners::forbid, Corners::allow}) {
    Grid grid({200, 200});
    const auto any_cost = [&] {
      return random.chance(corners == Corners::allow ? 0.55 : 0.4) ? wall : 1;
    };
    const auto any_cell = [&] { return Point{random.below(200), random.below(200)}; };
    for_each_point(grid.extent(), [&](Point cell) { grid.set_cost(cell, any_cost()); });
    MoveGraph graph(grid, {.corners = corners});
    LiveRegions live(graph);
    int unfinished = 0;
    for (int call = 0; call < 60; ++call) {
      for (int edit = 0; edit < 20; ++edit) {
        const Point cell = any_cell();
        grid.set_cost(cell, any_cost());
        live.update(graph.update(grid, square_at(cell, 1)));
      }
      OverheadBudget overhead(1);
      unfinished += live.recount(live.closings(), overhead) ? 0 : 1;
      expect_joined(graph, live, false, random);
    }
    EXPECT_GT(unfinished, 40);
    OverheadBudget overhead = OverheadBudget::unlimited();
    EXPECT_TRUE(live.recount(live.closings(), overhead));
    expect_joined(graph, live, true, random);
  }
}

TEST(CoreBudgets, AGoalThatIsWalledInIsGivenUpWithinTheBudgetThoughADoorSwings) {
  const std::array goals{Point{40, 40}, Point{41, 40}};
  const std::array via{Point{30, 5}};
  for (int kind = 0; kind < 5; ++kind) {
    Pathfinder pathfinder(level_of(60, 60), "astar");
    wall_in(pathfinder, goals[0], 3);
    Search search(pathfinder);
    const bool is_partial = kind >= 3;
    search.start_nearest({0, 0}, std::span(goals).first(kind % 2 + 1),
                         {.partial = is_partial, .via = std::span(via).first(kind == 2 ? 1 : 0)});
    const auto swing = [&](int call) { pathfinder.set_cost({0, 59}, call % 2 == 0 ? wall : 1); };
    EXPECT_EQ(finish_within(search, 10, swing), is_partial ? Status::partial : Status::no_path)
        << kind;
  }
}

TEST(CoreBudgets, APathByWaypointsIsMendedWithinTheBudget) {
  for (const double turn_cost : {0.0, 1.0}) {
    Pathfinder pathfinder(level_of(400, 9), "astar", {.turn_cost = turn_cost});
    const std::array via{Point{100, 4}, Point{200, 4}, Point{300, 4}};
    Search search(pathfinder);
    search.start({0, 4}, {399, 4}, {.via = via});
    // Every 30 calls the wall before the first waypoint moves, which breaks the path found so far.
    const auto build = [&](int call) {
      pathfinder.fill({{1, 0}, 99, 9}, 1);
      pathfinder.fill({{10 + (10 * (call / 30 % 8)), call / 30 % 2}, 1, 8}, wall);
    };
    ASSERT_EQ(finish_within(search, 40, build), Status::found);
    for (const Point cell : via) {
      EXPECT_EQ(std::ranges::count(search.path(), cell), 1);
    }
    EXPECT_TRUE(
        std::ranges::all_of(search.path(), [&](Point cell) { return pathfinder.cost(cell) == 1; }));
  }
}

TEST(CoreBudgets, APartialPathToAGoalThatIsWalledInCostsAboutAsMuchAsAWholeOne) {
  constexpr Point goal{250, 150};
  for (const char* const algorithm : {"auto", "astar", "greedy", "astar:landmarks=2"}) {
    Pathfinder pathfinder(level_of(300, 300), algorithm);
    Search search(pathfinder);
    wall_in(pathfinder, goal, 3);
    ASSERT_EQ(search.find({200, 150}, goal, {.partial = true}), Status::partial);
    EXPECT_LT(search.expanded(), 300U * 300 / 10) << "while the regions are in doubt";
    for (const Point start : {Point{0, 150}, Point{0, 0}, Point{299, 0}}) {
      ASSERT_EQ(search.find(start, goal, {.partial = true}), Status::partial);
      EXPECT_EQ(squared_length(search.path().back() - goal), 16);
      EXPECT_LT(search.expanded(), 300U * 300 / 30) << algorithm;
    }
    ASSERT_EQ(
        search.find_nearest({0, 150}, std::array{goal, goal + Point{0, 1}}, {.partial = true}),
        Status::partial);
    EXPECT_LT(search.expanded(), 300U * 300 / 10) << algorithm;
  }
}

/// Returns the least `shortfall` of any cell that `start` reaches, and the lowest cost of such a
/// cell. `shortfall` gives a cell's squared distance from the goals.
std::pair<int, double> best_partial(const Pathfinder& pathfinder, Point start,
                                    const std::function<int(Point)>& shortfall) {
  Field field(pathfinder);
  field.compute(Flow::from, std::array{start});
  std::pair best(INT32_MAX, wall);
  for (const Point cell : field.cells()) {
    best = std::min(best, {shortfall(cell), field.cost(cell)});
  }
  return best;
}

TEST(CoreBudgets, APartialPathThatEndsEarlyIsStillTheNearestAndCheapest) {
  for (const char* const algorithm : {"auto", "dijkstra", "textbook"}) {
    play_under_any_rules(algorithm, 60, [&](Playground& ground) {
      Pathfinder pathfinder(ground.grid.cost_grid(), algorithm, ground.rules);
      Search search(pathfinder);
      for (int round = 0; round < 6; ++round) {
        const std::vector<Point> goals = ground.any_places(1 + (round % 3 / 2));
        const int within = round / 4;
        const Area area = square_at(goals[0], 1).grown(round, round, ground.grid.extent());
        pathfinder.fill({area.first, area.extent().width, area.extent().height}, wall);
        const auto shortfall = [&](Point cell) {
          int least = INT32_MAX;
          for (const Point goal : goals) {
            const Area square = square_at(goal, 1).grown(within, within, ground.grid.extent());
            least = std::min(least, squared_length(square.nearest_to(cell) - cell));
          }
          return least;
        };
        const Point start = ground.any_places(1).front();
        search.start_nearest(start, goals, {.partial = true, .within = within});
        if (finish_within(search, 1 + (round * round * round)) != Status::start_blocked) {
          const auto [least, cost] = best_partial(pathfinder, start, shortfall);
          ASSERT_EQ(shortfall(search.path().back()), least);
          ASSERT_NEAR(search.cost(), cost, 1e-6 * cost);
        }
      }
    });
  }
}

TEST(CoreBudgets, UnitsThatMoveHaveNoSlowIndexBuiltAgain) {
  for (const char* const algorithm : {"hpa", "jps-plus"}) {
    int builds = 0;
    const auto count_build = [&](double fraction) {
      builds += fraction == 0 ? 1 : 0;
      return true;
    };
    int jobs = 0;
    const auto count_job = [&](std::size_t count, const std::function<void(std::size_t)>& task) {
      ++jobs;
      for (std::size_t number = 0; number < count; ++number) {
        task(number);
      }
    };
    Search search(Pathfinder(level_of(200, 200), algorithm, {},
                             {.on_progress = count_build, .workers = {2, count_job}}));
    Occupancy others;
    others.occupy({1, 1});
    search.prepare({.occupancy = &others});
    builds = jobs = 0;
    for (int frame = 0; frame < 5; ++frame) {
      others.clear();
      for_each_point(Area{{100 + frame, 80}, {101 + frame, 121}},
                     [&](Point cell) { others.occupy(cell); });
      others.occupy({10, 10 + frame});
      search.start({0, 100}, {199, 100}, {.occupancy = &others});
      ASSERT_EQ(search.advance(UINT64_MAX), Status::found);
      EXPECT_LT(search.cost(), 1.1 * (199 + (42 * 0.42))) << algorithm;
      EXPECT_TRUE(std::ranges::none_of(search.path(), [&](Point cell) {
        return cell.x == 100 + frame && std::abs(cell.y - 100) <= 20;
      }));
    }
    EXPECT_EQ(builds + jobs, 0) << algorithm;
  }
}

TEST(CoreBudgets, AutoPreparesNothingMoreForAPartialPath) {
  int builds = 0;
  Search search(Pathfinder(level_of(9, 9), "auto", {},
                           {.on_progress = [&](double) { return ++builds > 0; }}));
  builds = 0;
  EXPECT_EQ(search.find({0, 0}, {8, 0}, {.partial = true}), Status::found);
  EXPECT_EQ(search.resolved(), "astar");
  EXPECT_EQ(builds, 0);
}

}  // namespace
}  // namespace gridpath
