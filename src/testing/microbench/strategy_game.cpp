#include <benchmark/benchmark.h>

#include <algorithm>
#include <vector>

#include "generate/maps.hpp"
#include "grid/area.hpp"
#include "gridpath/pathfinder.hpp"
#include "support/clock.hpp"
#include "support/random.hpp"
#include "testing/microbench/suites.hpp"

namespace gridpath::microbench {
namespace {

constexpr int group_count = 20;
constexpr int group_size = 50;
constexpr int ticks_between_buildings = 10;

/// This class plays a strategy game on terrain. Groups of units are sent across the map, all in the
/// same tick, while buildings go up.
class StrategyGame {
 public:
  explicit StrategyGame(bool is_scattered)
      : grid_(generate_map({.kind = MapKind::terrain, .extent = {512, 512}})),
        crowd_(grid_.view()),
        pathfinder_(grid_.view(), "overlay"),
        search_(pathfinder_) {
    for (int group = 0; group < group_count; ++group) {
      const Point middle = any_free_cell();
      for (int added = 0, spread = 5; added < group_size; ++spread) {
        const int reach = 5 + (spread / 40);
        const Point cell = is_scattered ? any_free_cell()
                                        : middle + Point{random_.between(-reach, reach),
                                                         random_.between(-reach, reach)};
        if (grid_.is_free(cell) && !crowd_.unit_at(cell) && pathfinder_.connected(cell, middle)) {
          walks_.push_back({cell, cell});
          added += crowd_.add(cell) + 1 == walks_.size() ? 1 : 0;
        }
      }
    }
  }

  /// Plays one tick, and returns how long the crowd took.
  Nanoseconds play_tick(bool gives_orders, std::int64_t budget) {
    std::vector<Point> goals(gives_orders ? group_count : 0);
    std::ranges::generate(goals, [this] { return any_free_cell(); });
    const Area site = crowd_.tick() % ticks_between_buildings == 0 ? any_site() : Area{};
    std::vector<std::vector<Point>> routes;
    for (UnitId unit = 0; site.first != site.end && unit < walks_.size(); ++unit) {
      routes.push_back(crowd_.route(unit));
    }
    const Nanoseconds began = steady_now();
    for (UnitId unit = 0; gives_orders && unit < walks_.size(); ++unit) {
      crowd_.gather(unit, goals[unit / group_size]);
    }
    for_each_point(site, [this](Point cell) { crowd_.set_cost(cell, wall); });
    if (budget < 0) {
      crowd_.step(std::chrono::microseconds(-budget));
    } else {
      crowd_.step(budget == 0 ? Crowd::no_budget : budget);
    }
    const Nanoseconds taken = steady_now() - began;
    for_each_point(site, [this](Point cell) { pathfinder_.set_cost(cell, wall); });
    const auto is_on_site = [area = site.grown(1, 1, grid_.extent())](Point cell) {
      return area.contains(cell);
    };
    for (UnitId unit = 0; unit < walks_.size(); ++unit) {
      Walk& walk = walks_[unit];
      walk = gives_orders ? Walk{walk.at, walk.at} : walk;
      walk.is_clear = walk.is_clear && !is_beside_stranger(unit) &&
                      (site.first == site.end || std::ranges::none_of(routes[unit], is_on_site));
      watch(walk, crowd_.state(unit));
    }
    return taken;
  }

  void report(benchmark::State& state) {
    std::ranges::sort(ratios_);
    state.counters["latest_start"] = latest_start_;
    state.counters["late_starts"] = late_starts_;
    state.counters["searching"] = searching_ / static_cast<double>(walks_.size() * crowd_.tick());
    state.counters["walks"] = static_cast<double>(ratios_.size());
    if (!ratios_.empty()) {
      state.counters["over_15_percent"] =
          static_cast<double>(ratios_.end() - std::ranges::upper_bound(ratios_, 1.15));
      state.counters["waits"] = waits_ / static_cast<double>(ratios_.size());
      state.counters["walk_median"] = ratios_[ratios_.size() / 2];
      state.counters["walk_p99"] = ratios_[ratios_.size() * 99 / 100];
      state.counters["walk_most"] = ratios_.back();
    }
  }

 private:
  struct Walk {
    Point start;
    Point at;
    double cost = 0;
    int ticks_standing = 0;
    int waits = 0;
    bool has_ended = false;
    /// True while the unit has met no other group, and nothing was built on its route.
    bool is_clear = true;
  };

  Point any_free_cell() {
    const Point cell{random_.below(grid_.width()), random_.below(grid_.height())};
    return pathfinder_.has_room(cell) ? cell : any_free_cell();
  }

  Area any_site() {
    const Area site = square_at(any_free_cell(), 1).grown(1, 2, grid_.extent());
    return any_point_of(site, [this](Point cell) { return crowd_.unit_at(cell).has_value(); })
               ? any_site()
               : site;
  }

  [[nodiscard]] bool is_beside_stranger(UnitId unit) const {
    return any_point_of(square_at(crowd_.state(unit).at - Point{1, 1}, 3), [&](Point cell) {
      return crowd_.unit_at(cell).value_or(unit) / group_size != unit / group_size;
    });
  }

  /// A walk ends when its unit first arrives. It is compared with the shortest path to that cell.
  void watch(Walk& walk, UnitState state) {
    constexpr int ticks_to_start = 3;
    constexpr double shortest_counted = 50;
    searching_ += state.status == UnitStatus::searching ? 1 : 0;
    if (const Point move = state.at - std::exchange(walk.at, state.at); move != Point{}) {
      walk.cost += euclidean_length(move) * grid_.cost(state.at);
    } else if (walk.cost > 0) {
      ++walk.waits;
    } else if (!walk.has_ended && state.status != UnitStatus::arrived &&
               state.status != UnitStatus::no_way) {
      latest_start_ = std::max(latest_start_, ++walk.ticks_standing + 1);
      late_starts_ += walk.ticks_standing == ticks_to_start ? 1 : 0;
    }
    if (state.status == UnitStatus::arrived && !std::exchange(walk.has_ended, true) &&
        walk.is_clear && search_.find(walk.start, walk.at) == Status::found &&
        search_.cost() >= shortest_counted) {
      ratios_.push_back(walk.cost / search_.cost());
      waits_ += walk.waits + walk.ticks_standing;
    }
  }

  Grid grid_;
  Crowd crowd_;
  Pathfinder pathfinder_;
  Search search_;
  Random random_{1};
  std::vector<Walk> walks_;
  std::vector<double> ratios_;
  int latest_start_ = 1;
  int late_starts_ = 0;
  double searching_ = 0;
  double waits_ = 0;
};

void play_strategy(benchmark::State& state) {
  StrategyGame game(state.range(0) != 0);
  std::vector<Nanoseconds> times;
  for ([[maybe_unused]] auto iteration : state) {
    times.push_back(game.play_tick(std::ssize(times) % state.range(1) == 0, state.range(2)));
    state.SetIterationTime(static_cast<double>(times.back()) / 1e9);
  }
  std::ranges::sort(times);
  state.counters["p99_ms"] = static_cast<double>(times[times.size() * 99 / 100]) / 1e6;
  state.counters["most_ms"] = static_cast<double>(times.back()) / 1e6;
  game.report(state);
}

}  // namespace

void add_strategy_game() {
  // A budget of 0 is none, and a negative one is in microseconds.
  benchmark::RegisterBenchmark("strategy", play_strategy)
      ->ArgNames({"scattered", "orders_every", "budget"})
      ->ArgsProduct({{0, 1}, {500, 10}, {0, 5000, -3000}})
      ->Iterations(1500)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

}  // namespace gridpath::microbench
