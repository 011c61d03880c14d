// These tests are for links, for cells that are not squares, for edges that meet, and for leaving a
// wall.

#include <array>
#include <cmath>

#include "gridpath.h"
#include "testing/core/playground.hpp"
#include "testing/irregular_rules.hpp"

namespace gridpath {
namespace {

/// This is a playground whose rules are not regular. A quarter of them have heights too.
struct IrregularGround : Playground {
  IrregularGround(int map, Rules own_rules) : Playground(map, own_rules, map % 2 == 1) {
    if (map % 4 == 3) {
      std::vector<double> heights(grid.extent().cell_count());
      std::ranges::generate(heights, [&] { return random.below(4); });
      rules.elevation = &elevation.emplace(std::move(heights), grid.width(), grid.height());
      rules.climb = {1, 0.25};
      rules.max_slope = {2, 3};
    }
    links = make_irregular(rules, grid.extent(), random);
  }

  /// Sets or removes a random link, both here and in the pathfinder.
  void edit_link(Pathfinder& pathfinder) {
    if (!links) {
      links = std::make_shared<const Links>();
      rules.links = links.get();
    }
    const bool removes = links->size() > 0 && random.chance(0.4);
    Link link = random_link(Lattice(grid.extent(), rules), random);
    if (removes) {
      link = links->all()[random.below(links->size())];
      link.both = random.chance(0.5);
    }
    if (link.from != link.to) {
      LinkTable::owned_by(*links).change({&link, 1}, removes);
      removes ? pathfinder.remove_link(link.from, link.to, link.both) : pathfinder.set_link(link);
    }
  }

  std::optional<Elevation> elevation;
  std::shared_ptr<const Links> links;
};

void play_on_any_graph(const std::string& algorithm, int maps,
                       const std::function<void(IrregularGround&)>& play) {
  const Support support = describe_algorithm(algorithm).support;
  Random random(test_seed(11));
  for (int map = 0; map < cases_to_try(maps) && !testing::Test::HasFailure(); ++map) {
    IrregularGround ground(map, any_rules(random, support));
    SCOPED_TRACE(algorithm + " on map " + std::to_string(map));
    play(ground);
  }
}

constexpr Promise of_shortest_paths{};

TEST(CoreLinks, AnswersAreRightWhileLinksAndCellsChange) {
  for (const char* const algorithm :
       {"auto", "astar", "bidirectional", "sweep", "overlay", "field"}) {
    play_on_any_graph(algorithm, 32, [&](IrregularGround& ground) {
      Pathfinder pathfinder(ground.grid.cost_grid(), algorithm, ground.rules);
      Search search(pathfinder);
      for (int round = 0; round < 16; ++round) {
        const Query query = ground.any_query();
        ASSERT_EQ(
            ground.fault_of(search, search.find(query.start, query.goal), query, of_shortest_paths),
            "")
            << round;
        ground.edit(pathfinder, round % 4);
        for (int left = round < 4 ? 0 : round % 5; left > 0; --left) {
          ground.edit_link(pathfinder);
        }
      }
      ASSERT_EQ(pathfinder.links().all(), ground.links->all());
    });
  }
}

TEST(CoreLinks, ASlicedSearchEndsLegallyThoughLinksChangeInEveryFrame) {
  for (const char* const algorithm : {"astar", "bidirectional", "overlay"}) {
    play_on_any_graph(algorithm, 32, [&](IrregularGround& ground) {
      Pathfinder pathfinder(ground.grid.cost_grid(), algorithm, ground.rules);
      Search search(pathfinder);
      for (int round = 0; round < 4; ++round) {
        const Query query = ground.any_query();
        search.start(query.start, query.goal);
        Status status = Status::searching;
        for (int frame = 0; status == Status::searching; ++frame) {
          ASSERT_LT(frame, (64 * ground.grid.extent().cell_count()) + 50);
          ground.edit(pathfinder, round % 2);
          ground.edit_link(pathfinder);
          status = search.advance(3 + (9 * round));
        }
        ASSERT_EQ(ground.fault_of(search, status, query, Promise{Quality::none, unbounded}), "");
        const bool has_path = reference_search({ground.grid, ground.rules}, query).has_value();
        ASSERT_EQ(status == Status::found, has_path);
      }
    });
  }
}

TEST(CoreLinks, GoalsWaypointsAndOtherUnitsCombineWithThem) {
  for (const char* const algorithm : {"astar", "sweep", "overlay"}) {
    play_on_any_graph(algorithm, 40, [&](IrregularGround& ground) {
      Pathfinder pathfinder(ground.grid.cost_grid(), algorithm, ground.rules);
      Search search(pathfinder);
      for (int round = 0; round < 8; ++round) {
        const Point start = ground.any_places(1).front();
        const Itinerary asked{ground.any_places(round % 4 == 3 ? 2 : 0),
                              ground.any_places(1 + (round % 3)), round % 2 * 2};
        Occupancy units;
        Playground seen = ground;
        for (const Point cell : ground.any_places(round / 4 * 6)) {
          if (cell != start) {
            units.occupy(cell);
            seen.grid.set_cost(cell, wall);
          }
        }
        const Status status = search.find_nearest(
            start, asked.goals, {.occupancy = &units, .within = asked.within, .via = asked.via});
        ASSERT_EQ(seen.fault_of(search, status, start, asked, of_shortest_paths), "") << round;
        ground.edit_link(pathfinder);
      }
    });
  }
}

TEST(CoreLinks, AMendedFieldHasTheReferencesCostsAndLegalPaths) {
  play_on_any_graph("field", 120, [](IrregularGround& ground) {
    Pathfinder pathfinder(ground.grid.cost_grid(), "field", ground.rules);
    Field field(pathfinder);
    const auto flow = static_cast<Flow>(ground.random.below(2));
    const std::vector<Point> sources = ground.any_places(ground.random.between(1, 3));
    field.compute(flow, sources);
    for (int round = 0; round < 6; ++round) {
      const StepRules steps(ground.grid, ground.rules);
      ASSERT_EQ(check_field(steps, flow, sources, field.costs()), std::nullopt) << round;
      for (const Point cell : ground.any_places(5)) {
        std::vector<PackedPoint> path;
        std::ranges::transform(field.path(cell), std::back_inserter(path), pack);
        ASSERT_EQ(path.empty(), field.cost(cell) == wall);
        if (!path.empty()) {
          ASSERT_NEAR(measure_path(steps, path, PathForm::cells).cost, field.cost(cell),
                      1e-9 * field.cost(cell));
        }
      }
      ground.edit(pathfinder, round % 3);
      ground.edit_link(pathfinder);
      ground.edit_link(pathfinder);
      field.mend();
    }
  });
}

TEST(CoreLinks, AMatrixHasTheReferencesCosts) {
  for (const char* const algorithm : {"auto", "hub"}) {
    play_on_any_graph(algorithm, 32, [&](IrregularGround& ground) {
      const std::vector<Point> starts = ground.any_places(4);
      const std::vector<Point> goals = ground.any_places(ground.random.between(1, 6));
      const std::vector<double> costs =
          Pathfinder(ground.grid.cost_grid(), algorithm, ground.rules).matrix(starts, goals);
      for (std::size_t place = 0; place < costs.size(); ++place) {
        const double due =
            reference_search({ground.grid, ground.rules},
                             {starts[place / goals.size()], goals[place % goals.size()]})
                .value_or(wall);
        ASSERT_TRUE(costs[place] == due || std::abs(costs[place] - due) < 1e-9 * due) << place;
      }
    });
  }
}

TEST(CoreLinks, HubIsRightBetweenAllCellsThoughPortalsCostNothing) {
  Random random(test_seed(4));
  for (int map = 0; map < 150; ++map) {
    const Grid grid({random.between(6, 14), random.between(6, 14)});
    std::vector<Point> cells;
    for_each_point(grid.extent(), [&](Point cell) { cells.push_back(cell); });
    random.shuffle(cells);
    std::vector<Link> portals;
    for (int portal = random.below(5); portal >= 0; --portal) {
      portals.push_back({cells[portal], cells[portal + 5], map % 3 == 0 ? 1e-14 : 0, true});
    }
    const Links links(portals);
    const Pathfinder hub(grid.view(), "hub", {.links = &links});
    const std::vector<double> due =
        Pathfinder(grid.view(), "dijkstra", {.links = &links}).matrix(cells, cells);
    const std::vector<double> costs = hub.matrix(cells, cells);
    Search search(hub);
    for (std::size_t pair = 0; pair < due.size(); ++pair) {
      ASSERT_NEAR(costs[pair], due[pair], 1e-9) << map;
      if (pair % 7 == 0) {
        search.find(cells[pair / cells.size()], cells[pair % cells.size()]);
        ASSERT_NEAR(search.cost(), due[pair], 1e-9) << map;
      }
    }
  }
}

TEST(CoreLinks, MorePortalsThanAreListedStillGiveShortestPaths) {
  Random random(test_seed(3));
  const Grid grid({90, 90});
  const Links links = [&] {
    std::vector<Link> portals(700);
    for (int cell = 0; cell < 700; ++cell) {
      portals[cell] = {
          grid.extent().point_at(cell * 11), {random.below(90), 89}, 30 * random.fraction()};
    }
    return Links(portals);
  }();
  for (const char* const algorithm : {"astar", "bidirectional", "sweep", "overlay", "hub"}) {
    Search search(Pathfinder(grid.view(), algorithm, {.links = &links}));
    for (int round = 0; round < 20; ++round) {
      const Query query{{random.below(90), random.below(90)}, {random.below(90), random.below(90)}};
      search.find(query.start, query.goal);
      ASSERT_NEAR(search.cost(), reference_search({grid, {.links = &links}}, query).value_or(wall),
                  1e-9)
          << algorithm;
    }
  }
}

TEST(CoreLinks, ADoorInAThinWallOpensAndCloses) {
  Pathfinder pathfinder(level_of(2, 2));
  Search search(pathfinder);
  const auto cost = [&] {
    return search.find({0, 0}, {1, 0}) == Status::found ? search.cost() : wall;
  };
  pathfinder.set_link({{0, 0}, {1, 0}, wall, true});
  EXPECT_EQ(cost(), 3) << "a diagonal that has the fence on one way round is closed too";
  pathfinder.set_link({{0, 1}, {1, 1}});
  EXPECT_EQ(cost(), wall);
  EXPECT_EQ(search.reason(), "every path has a step that a link forbids");
  pathfinder.remove_link({0, 0}, {1, 0});
  EXPECT_EQ(cost(), 1);
  EXPECT_EQ(pathfinder.links().size(), 2U);
}

TEST(CoreLinks, APathNamesThePortalsThatItTakes) {
  const Links links(std::array{Link{{2, 0}, {27, 0}, 0.5}});
  Search search(Pathfinder(level_of(30, 1), "astar", {.links = &links}));
  search.find({0, 0}, {29, 0});
  EXPECT_EQ(search.cost(), 4.5);
  EXPECT_EQ(search.links(), std::vector<std::size_t>{2});
  EXPECT_EQ(search.turns(), (std::vector<Point>{{0, 0}, {2, 0}, {27, 0}, {29, 0}}));
  EXPECT_EQ(search.links_in_turns(), std::vector<std::size_t>{1});
  EXPECT_EQ(search.directions(), "2E @27,0 2E");
}

TEST(CoreLinks, APathfindersChangesDoNotReachTheCallersLinks) {
  const Links links(std::array{Link{{0, 0}, {1, 0}}});
  Pathfinder pathfinder(level_of(3, 1), "astar", {.links = &links});
  const Links before = pathfinder.links();
  pathfinder.remove_link({0, 0}, {1, 0});
  EXPECT_EQ(links.size() + before.size(), 2U);
  EXPECT_EQ(pathfinder.links().size(), 0U);
}

TEST(CoreLinks, WhatCannotTakeThemIsRefused) {
  const Links links;
  const auto refusal = [](const char* algorithm, Rules rules) {
    return kind_of([&] { const Pathfinder pathfinder(level_of(5, 5), algorithm, rules); });
  };
  EXPECT_EQ(refusal("jps", {.links = &links}), ErrorKind::unsupported);
  EXPECT_EQ(refusal("theta", {.topology = Topology::odd_r}), ErrorKind::unsupported);
  EXPECT_EQ(refusal("astar", {.unit_size = 2, .wrap = Wrap::x}), ErrorKind::unsupported);
  EXPECT_EQ(refusal("astar", {.topology = Topology::odd_r, .wrap = Wrap::y}), ErrorKind::bad_input);
  Pathfinder pathfinder(level_of(5, 5), "astar");
  const auto setting = [&](Link last) {
    return kind_of([&] { pathfinder.set_links(std::array{Link{{0, 0}, {1, 0}}, last}); });
  };
  EXPECT_EQ(setting({{0, 0}, {5, 0}}), ErrorKind::outside_map);
  EXPECT_EQ(setting({{0, 0}, {2, 0}, -1}), ErrorKind::bad_input);
  EXPECT_EQ(setting({{1, 1}, {1, 1}}), ErrorKind::bad_input);
  EXPECT_EQ(pathfinder.links().size(), 0U);
  EXPECT_EQ(kind_of([] { Pathfinder(level_of(5, 5), "jps").set_link({{0, 0}, {1, 0}}); }),
            ErrorKind::unsupported);
}

TEST(CoreLinks, AStoredIndexIsRefusedForOtherLinks) {
  const Links links(std::array{Link{{0, 0}, {4, 4}, 1}});
  const std::vector<std::byte> bytes =
      Pathfinder(level_of(5, 5), "hub", {.links = &links}).save_index();
  const auto load_with = [&](double cost) {
    const Links given(std::array{Link{{0, 0}, {4, 4}, cost}});
    return kind_of([&] {
      const Pathfinder loaded(level_of(5, 5), "hub", {.links = &given}, {.index = bytes});
    });
  };
  EXPECT_EQ(load_with(1), std::nullopt);
  EXPECT_NE(load_with(2), std::nullopt);
}

TEST(CoreLinks, TheCInterfaceSetsAndReportsThem) {
  const std::vector<std::uint8_t> cells(12, 1);
  const gridpath_grid grid{.cells = cells.data(), .width = 6, .height = 2};
  const gridpath_link portal{{0, 0}, {3, 1}, 0.25, 0};
  gridpath_options options{.size = sizeof(gridpath_options)};
  options.links = &portal;
  options.link_count = 1;
  options.topology = GRIDPATH_TOPOLOGY_ODD_R;
  options.wrap = GRIDPATH_WRAP_X;
  gridpath_finder* finder = nullptr;
  gridpath_search* search = nullptr;
  ASSERT_EQ(gridpath_finder_new(&grid, &options, &finder), GRIDPATH_OK);
  ASSERT_EQ(gridpath_search_new(finder, &search), GRIDPATH_OK);
  const auto links_taken = [&](double cost) {
    gridpath_result result{};
    EXPECT_EQ(gridpath_search_find(search, {5, 1}, {3, 1}, nullptr, &result), GRIDPATH_OK);
    EXPECT_EQ(result.cost, cost);
    const std::size_t* places = nullptr;
    std::size_t count = 0;
    EXPECT_EQ(gridpath_search_links(search, &places, &count), GRIDPATH_OK);
    return std::vector(places, places + count);
  };
  EXPECT_EQ(links_taken(1.25), std::vector<std::size_t>{1});
  EXPECT_EQ(gridpath_finder_remove_link(finder, portal.from, portal.to, 0), GRIDPATH_OK);
  EXPECT_TRUE(links_taken(2).empty());
  EXPECT_EQ(gridpath_finder_set_links(finder, &portal, 1), GRIDPATH_OK);
  EXPECT_EQ(links_taken(1.25).size(), 1U);
  gridpath_search_free(search);
  gridpath_finder_free(finder);
}

void expect_to_leave_walls(Playground& ground) {
  Search search(Pathfinder(ground.grid.cost_grid(), "auto", ground.rules));
  for (int round = 0; round < 10; ++round) {
    const Point start = ground.any_cell();
    const Itinerary asked{ground.any_places(round % 5 == 4 ? 1 : 0),
                          ground.any_places(1 + (round % 2)), round % 3 / 2, &ground.grid};
    const Status status = search.find_nearest(
        start, asked.goals, {.within = asked.within, .via = asked.via, .leave_blocked = true});
    ASSERT_EQ(ground.fault_of(search, status, start, asked, of_shortest_paths), "") << round;
  }
}

TEST(CoreLeaveBlocked, APathCrossesTheFewestWallCellsAndIsThenTheCheapest) {
  const auto play = [](Playground& ground) {
    for (int block = 0; block < 8; ++block) {
      for_each_point(square_at(ground.any_cell(), block).grown(0, 0, ground.grid.extent()),
                     [&](Point cell) { ground.grid.set_cost(cell, wall); });
    }
    expect_to_leave_walls(ground);
  };
  play_under_any_rules("astar", 60, play);
  play_on_any_graph("astar", 40, play);
}

TEST(CoreLeaveBlocked, ItLeavesOnTheSideFromWhichTheGoalCanBeReached) {
  for (const char* const algorithm : {"auto", "jps", "hub"}) {
    Search search(Pathfinder(CostGrid{6, 1, {1, wall, wall, wall, 1, 1}}, algorithm));
    EXPECT_EQ(search.find({1, 0}, {5, 0}), Status::start_blocked);
    ASSERT_EQ(search.find({1, 0}, {5, 0}, {.leave_blocked = true}), Status::found);
    EXPECT_EQ(search.cost(), 4);
    EXPECT_EQ(search.blocked_cells(), 3U);
    EXPECT_EQ(search.find({0, 0}, {5, 0}, {.leave_blocked = true}), Status::no_path);
  }
}

}  // namespace
}  // namespace gridpath
