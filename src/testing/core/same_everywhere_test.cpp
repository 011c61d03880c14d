#include <gtest/gtest.h>

#include <bit>
#include <set>

#include "support/names.hpp"
#include "support/vector_level.hpp"
#include "testing/core/playground.hpp"

// A game in lockstep needs the same answers on every machine. So each test here has a hash of
// paths, costs and counts, which every processor, compiler and standard library must reproduce.
// After a change that is meant to alter the answers, copy the new hash from the failure.

namespace gridpath {
namespace {

class AnswerHash {
 public:
  void add(std::uint64_t number) {
    value_ = (std::rotl(value_, 23) ^ number) * 0x9e37'79b9'7f4a'7c15;
  }
  void add_cost(double cost) { add(std::bit_cast<std::uint64_t>(cost)); }
  void add_cells(const std::vector<Point>& cells) {
    add(cells.size());
    for (const Point cell : cells) {
      add((cell.y * 0x10000) + cell.x);
    }
  }
  void add_answer(Search& search, Status status) {
    add(static_cast<std::uint64_t>(status));
    add_cost(search.cost());
    add(search.counters().expanded);
    add(search.counters().generated);
    add_cells(search.path());
  }

  [[nodiscard]] std::uint32_t value() const { return static_cast<std::uint32_t>(value_ >> 32); }

 private:
  std::uint64_t value_ = 1;
};

/// This map is the same under every `GRIDPATH_SEED`. Its costs are tenths, whose sums are rounded,
/// so a fused multiply-add would change the results.
struct FixedLevel {
  FixedLevel(int width, int height, double density, bool has_costs)
      : random(width), grid(level_of(width, height)) {
    for (double& cost : grid.costs) {
      cost = has_costs ? random.between(7, 13) / 10.0 : 1;
      if (random.chance(density)) {
        cost = wall;
      }
    }
  }

  std::vector<Point> distinct_free_cells(std::size_t count) {
    std::vector<Point> cells;
    for_each_point(Extent{grid.width, grid.height}, [&](Point cell) {
      if (grid.costs[(cell.y * grid.width) + cell.x] != wall) {
        cells.push_back(cell);
      }
    });
    random.shuffle(cells);
    cells.resize(count);
    return cells;
  }

  Random random;
  CostGrid grid;
};

/// Runs `play` with each SIMD instruction set that this processor has, and expects the hash
/// `expected` each time.
void expect_hash(std::uint32_t expected, const std::function<void(AnswerHash&)>& play) {
  for (int level = 0; level <= static_cast<int>(best_vector_level()); ++level) {
    vector_level = static_cast<VectorLevel>(level);
    AnswerHash hash;
    play(hash);
    EXPECT_TRUE(hash.value() == expected) << "the hash is 0x" << std::hex << hash.value()
                                          << " at the vector level " << name_of(vector_level);
  }
}

void add_searches(AnswerHash& hash, const char* algorithm, FixedLevel level, Rules rules,
                  std::size_t queries) {
  const Pathfinder pathfinder(level.grid, algorithm, rules);
  Search search(pathfinder);
  const std::vector<Point> ends = level.distinct_free_cells(queries + 1);
  for (std::size_t query = 0; query < queries; ++query) {
    hash.add_answer(search, search.find(ends[query], ends[query + 1]));
  }
}

struct PinnedHash {
  const char* name;
  std::uint32_t hash;
};

constexpr auto hashes_of_algorithms = std::to_array<PinnedHash>({
    {"auto", 0xf0c57d3a},
    {"bfs", 0x523a3945},
    {"dijkstra", 0x6002b388},
    {"astar", 0xe5916905},
    {"astar:weight=1.3", 0xa5754f82},
    {"astar:landmarks=11", 0x93e592a6},
    {"astar:ties=shallow", 0xc2873c75},
    {"greedy", 0x409f0691},
    {"textbook", 0xc07c6722},
    {"bidirectional", 0x0a6e4c01},
    {"field", 0x00da1406},
    {"jps", 0xcbe77dbf},
    {"jps-plus", 0xe5f395e7},
    {"sweep", 0xbe39152a},
    {"overlay", 0xcb669de2},
    {"hub", 0x9167530f},
    {"cpd", 0xd6eff5ee},
    {"hpa:cluster=8", 0x2ff5c98c},
    {"theta", 0xb06885c8},
    {"anyangle", 0x71aa1646},
    {"anyangle-hub", 0x852f2b6a},
    {"crash", 0x4a39ea08},
    {"midpoint", 0x99f41951},
});

TEST(SameEverywhere, EachAlgorithm) {
  std::set<std::string_view> pinned{"plugin"};
  for (const PinnedHash& algorithm : hashes_of_algorithms) {
    SCOPED_TRACE(algorithm.name);
    const AlgorithmInfo info = describe_algorithm(algorithm.name);
    pinned.insert(info.name);
    const Support& support = info.support;
    expect_hash(algorithm.hash, [&](AnswerHash& hash) {
      for (const Moves moves : support.moves) {
        add_searches(hash, algorithm.name, {30, 20, 0.15, false}, {moves}, 20);
      }
      if (support.costs) {
        const Rules rules{support.moves.back(), support.corners.back(), 1,
                          support.step_costs.back()};
        add_searches(hash, algorithm.name, {24, 16, 0.1, true}, rules, 20);
      }
    });
  }
  for (const AlgorithmInfo& algorithm : list_algorithms()) {
    EXPECT_TRUE(pinned.contains(algorithm.name)) << algorithm.name << " has no hash";
  }
}

/// On these maps, diagonals are longer than any SIMD vector, scans are longer than a machine word,
/// and ties are common.
TEST(SameEverywhere, LongScans) {
  expect_hash(0xe3d26cac, [](AnswerHash& hash) {
    add_searches(hash, "jps", {300, 200, 0.004, false}, {}, 100);
    add_searches(hash, "jps", {120, 90, 0.04, false}, {}, 200);
    add_searches(hash, "hub", {140, 60, 0.006, false}, {}, 200);
  });
}

TEST(SameEverywhere, RulesSmoothingFieldsAndAMatrix) {
  expect_hash(0xc4acd917, [](AnswerHash& hash) {
    add_searches(hash, "astar", {30, 20, 0.1, true},
                 {.diagonal_cost = 1.3, .turn_cost = 0.7, .clearance = {2.5, 1.1}}, 10);
    FixedLevel level(30, 20, 0.1, true);
    const std::vector<Point> cells = level.distinct_free_cells(12);
    const Pathfinder pathfinder(level.grid, "astar");
    Search search(pathfinder);
    for (std::size_t start = 3; start < cells.size(); ++start) {
      const Status status = search.find_nearest(cells[start], std::span(cells).first(3));
      search.smooth();
      hash.add_answer(search, status);
    }
    Field field(pathfinder);
    field.compute(Flow::to, std::span(cells).first(2));
    for (const Point cell : cells) {
      hash.add_cost(field.cost(cell));
      hash.add_cells(field.path(cell));
    }
    for (const double cost : pathfinder.matrix(cells, cells)) {
      hash.add_cost(cost);
    }
  });
}

void add_crowd(AnswerHash& hash, const char* planner, bool has_costs, bool plans_ahead) {
  constexpr UnitId units = 16;
  FixedLevel level(16, 12, 0.15, has_costs);
  const std::vector<Point> cells = level.distinct_free_cells((2 * units) + 1);
  Crowd crowd(level.grid, {}, {.planner = planner});
  for (UnitId unit = 0; unit < units; ++unit) {
    crowd.set_goal(crowd.add(cells[unit]), cells[units + unit]);
  }
  if (plans_ahead) {
    hash.add(crowd.plan_ahead().expanded);
  }
  for (int tick = 0; tick < 30; ++tick) {
    if (tick == 5 && !plans_ahead) {
      crowd.set_cost(cells.back(), wall);
    }
    hash.add(crowd.step(400).expanded);
    for (UnitId unit = 0; unit < units; ++unit) {
      hash.add_cells({crowd.state(unit).at});
      hash.add(static_cast<std::uint64_t>(crowd.state(unit).status));
    }
  }
}

constexpr auto hashes_of_planners = std::to_array<PinnedHash>({
    {"reserve", 0x40289f6f},
    {"traffic", 0xb2f02b53},
    {"repair", 0x1c0be5b2},
    {"dstar", 0xef392f80},
});

TEST(SameEverywhere, ACrowdUnderEachPlanner) {
  for (const PinnedHash& planner : hashes_of_planners) {
    SCOPED_TRACE(planner.name);
    expect_hash(planner.hash, [&](AnswerHash& hash) {
      add_crowd(hash, planner.name, false, false);
      add_crowd(hash, planner.name, true, false);
    });
  }
}

TEST(SameEverywhere, ACrowdThatPlansAhead) {
  expect_hash(0xe514b193, [](AnswerHash& hash) { add_crowd(hash, "reserve", true, true); });
}

TEST(SameEverywhere, OnePlanForAll) {
  expect_hash(0xfb5dc8af, [](AnswerHash& hash) {
    constexpr std::size_t units = 12;
    FixedLevel level(8, 6, 0.1, false);
    const std::vector<Point> cells = level.distinct_free_cells(2 * units);
    std::vector<Journey> journeys(units);
    for (std::size_t unit = 0; unit < units; ++unit) {
      journeys[unit] = {cells[unit], cells[units + unit]};
    }
    const CrowdPlan plan = plan_crowd(level.grid, journeys);
    EXPECT_EQ(plan.status, Status::found);
    hash.add(plan.expanded);
    for (const std::vector<Point>& path : plan.paths) {
      hash.add_cells(path);
    }
  });
}

}  // namespace
}  // namespace gridpath
