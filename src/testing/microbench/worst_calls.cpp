// Usage: gridpath_worst_calls [--benchmark_...]
//
// This program reports the slowest single call of each job that is spread over frames, on a map of
// 2,048 by 2,048 cells.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <functional>
#include <memory>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "gridpath/pathfinder.hpp"

namespace gridpath::microbench {
namespace {

constexpr int side = 2048;
constexpr std::uint64_t budget = 1000;
constexpr Point home{20, 20};
constexpr Point away{side - 100, side - 400};

/// This class times calls by the thread's CPU time, which excludes time given to other processes.
class Calls {
 public:
  template <class Call>
  auto time(Call call) {
    const Stopwatch watch{this, seconds_now()};
    return call();
  }

  double worst = 0;
  double total = 0;
  double count = 0;

 private:
  static double seconds_now() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + (1e-9 * static_cast<double>(now.tv_nsec));
  }

  struct Stopwatch {
    Calls* calls;
    double began;

    ~Stopwatch() {
      const double taken = seconds_now() - began;
      calls->worst = std::max(calls->worst, taken);
      calls->total += taken;
      ++calls->count;
    }
  };
};

/// A job runs one benchmark's calls once, and times each through `Calls`.
using Job = std::function<void(Calls&)>;

/// Registers a benchmark whose time is that of the slowest call in a run of the job. The first run,
/// which allocates the memory, is reported separately.
void add(const std::string& name, std::function<Job()> make_job) {
  const auto measure = [make = std::move(make_job)](benchmark::State& state) {
    const Job job = make();
    Calls first;
    job(first);
    for ([[maybe_unused]] auto iteration : state) {
      Calls calls;
      job(calls);
      state.SetIterationTime(calls.worst);
      state.counters = {{"calls", calls.count},
                        {"all_ms", 1e3 * calls.total},
                        {"first_run_worst_ms", 1e3 * first.worst}};
    }
  };
  benchmark::RegisterBenchmark(name.c_str(), measure)
      ->UseManualTime()
      ->Iterations(3)
      ->Unit(benchmark::kMillisecond);
}

/// Returns a random map in which a tenth of the cells are walls, but none near the start or goal.
CostGrid level(bool has_costs) {
  std::minstd_rand random(1);
  CostGrid grid{side, side, {}};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const auto is_near = [=](Point end) {
        return std::max(std::abs(x - end.x), std::abs(y - end.y)) < 10;
      };
      const bool is_wall = random() % 10 == 0 && !is_near(home) && !is_near(away);
      const double cost = has_costs ? static_cast<double>(1 + (random() % 4)) : 1;
      grid.costs.push_back(is_wall ? wall : cost);
    }
  }
  return grid;
}

/// Sets the cost of the square ring of cells that lie three cells from `middle`.
template <class Map>
void ring(Map& map, Point middle, double cost) {
  for (int along = -3; along <= 3; ++along) {
    for (const Point offset :
         {Point{along, -3}, Point{along, 3}, Point{-3, along}, Point{3, along}}) {
      map.set_cost({middle.x + offset.x, middle.y + offset.y}, cost);
    }
  }
}

std::vector<Point> scattered_cells(const CostGrid& grid, std::size_t count,
                                   std::minstd_rand& random) {
  std::vector<Point> cells;
  while (cells.size() < count) {
    const Point cell{static_cast<int>(random() % side), static_cast<int>(random() % side)};
    if (grid.costs[(cell.y * side) + cell.x] < wall) {
      cells.push_back(cell);
    }
  }
  return cells;
}

struct Scene {
  Scene(const std::string& algorithm, bool has_costs, Rules rules = {})
      : grid(level(has_costs)), pathfinder(grid, algorithm, rules), search(pathfinder) {}

  /// Runs a search in slices, and times its start and every advance.
  void spread(
      Calls& calls, std::span<const Point> goals, const QueryOptions& options = {},
      const std::function<void()>& between_frames = [] {}) {
    calls.time([&] { search.start_nearest(home, goals, options); });
    while (calls.time([&] { return search.advance(budget); }) == Status::searching) {
      between_frames();
    }
  }

  /// Opens or closes a cell that matters to no path.
  void swing_door() { pathfinder.set_cost({side - 1, 0}, ++swings % 2 == 0 ? wall : 1); }

  CostGrid grid;
  Pathfinder pathfinder;
  Search search;
  std::minstd_rand random{2};
  int swings = 0;
  bool is_prepared = false;
};

void add_search(const std::string& name, const std::string& algorithm, bool has_costs,
                const std::function<void(Scene&, Calls&)>& run) {
  add("search/" + name + "/" + algorithm, [=]() -> Job {
    const auto scene = std::make_shared<Scene>(algorithm, has_costs);
    return [=](Calls& calls) { run(*scene, calls); };
  });
}

void add_plain_searches() {
  const auto across = [](Scene& scene, Calls& calls) { scene.spread(calls, std::array{away}); };
  for (const AlgorithmInfo& algorithm : list_algorithms()) {
    if (algorithm.has(Feature::slice) && algorithm.name != "auto") {
      add_search("across", std::string(algorithm.name), false, across);
    }
  }
  add_search("terrain", "astar", true, across);
  add_search("waypoints", "astar", true, [](Scene& scene, Calls& calls) {
    scene.spread(calls, std::array{Point{25, 25}}, {.via = std::array{away}});
  });
  add_search("1000_goals", "astar", true, [](Scene& scene, Calls& calls) {
    std::vector<Point> goals = scattered_cells(scene.grid, 1000, scene.random);
    for (Point& goal : goals) {
      goal.x = (side / 2) + (goal.x / 2);
    }
    scene.spread(calls, goals);
  });
}

void add_hindered_searches() {
  add_search("walled_in", "auto", false, [](Scene& scene, Calls& calls) {
    ring(scene.pathfinder, away, 1);
    ring(scene.pathfinder, away, wall);
    scene.spread(calls, std::array{away});
  });
  add_search("partial", "auto", false, [](Scene& scene, Calls& calls) {
    ring(scene.pathfinder, away, wall);
    scene.pathfinder.refresh();
    scene.spread(calls, std::array{away}, {.partial = true});
  });
  add_search("two_goals_walled_in_with_edits", "astar", false, [](Scene& scene, Calls& calls) {
    ring(scene.pathfinder, away, 1);
    ring(scene.pathfinder, away, wall);
    scene.spread(calls, std::array{away, Point{away.x + 1, away.y}}, {},
                 [&] { scene.swing_door(); });
  });
  for (const char* const algorithm : {"auto", "jps-plus", "overlay", "hpa"}) {
    add_search("300_units_move", algorithm, false, [](Scene& scene, Calls& calls) {
      Occupancy others;
      for (const Point cell : scattered_cells(scene.grid, 300, scene.random)) {
        others.occupy(cell);
      }
      if (!std::exchange(scene.is_prepared, true)) {
        scene.search.prepare({.occupancy = &others});
      }
      scene.spread(calls, std::array{away}, {.occupancy = &others});
    });
  }
}

void add_fields() {
  const auto add_field = [](const std::string& name, Rules rules, bool starts_anew) {
    add("field/" + name, [=]() -> Job {
      const auto scene = std::make_shared<Scene>("field", false, rules);
      const auto field = std::make_shared<Field>(scene->pathfinder);
      field->compute(Flow::to, std::array{home});
      return [=](Calls& calls) {
        if (starts_anew) {
          calls.time([&] { field->start(Flow::to, std::array{home}); });
        } else {  // The source is walled in but for one gap, which changes sides each time.
          ring(scene->pathfinder, home, wall);
          scene->pathfinder.set_cost({home.x + (++scene->swings % 2 == 0 ? 3 : -3), home.y}, 1);
        }
        while (!calls.time([&] { return field->advance(budget); })) {
        }
      };
    });
  };
  add_field("start", {}, true);
  add_field("edit", {}, false);
  add_field("edit_with_turn_cost", {.moves = Moves::four, .turn_cost = 1}, false);
}

/// Registers a benchmark in which ten units cross the map, while the first one's goal is
/// alternately walled in and opened.
void add_crowd(const std::string& planner, bool has_costs) {
  add("crowd/" + planner + (has_costs ? "/terrain" : "/plain"), [=]() -> Job {
    const auto crowd = std::make_shared<Crowd>(level(has_costs), Rules(), CrowdSettings{planner});
    for (int unit = 0; unit < 10; ++unit) {
      crowd->add({home.x + unit - 5, home.y});
    }
    return [=, round = std::make_shared<int>()](Calls& calls) {
      ring(*crowd, away, ++*round % 2 == 0 ? wall : 1);
      for (UnitId unit = 0; unit < 10; ++unit) {
        crowd->set_goal(unit, {away.x + (*round % 2), away.y + static_cast<int>(unit)});
      }
      for (int tick = 0; tick < 1500; ++tick) {
        calls.time([&] { crowd->step(budget); });
      }
    };
  });
}

}  // namespace
}  // namespace gridpath::microbench

int main(int argc, char** argv) {
  using namespace gridpath::microbench;
  benchmark::Initialize(&argc, argv);
  add_plain_searches();
  add_hindered_searches();
  add_fields();
  add_crowd("reserve", true);
  for (const char* const planner : {"reserve", "repair", "dstar"}) {
    add_crowd(planner, false);
  }
  benchmark::RunSpecifiedBenchmarks();
}
