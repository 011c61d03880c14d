#include <benchmark/benchmark.h>

#include <algorithm>
#include <vector>

#include "gridpath/pathfinder.hpp"
#include "support/clock.hpp"
#include "support/random.hpp"
#include "testing/microbench/suites.hpp"

namespace gridpath::microbench {
namespace {

constexpr std::size_t most_units = 1000;
constexpr int gate_count = 24;
constexpr int gate_length = 5;
constexpr int ticks_to_warm_up = 500;

/// This class drives a busy crowd. Units get a new goal on arriving, and one more is redirected in
/// each tick. Each gate shuts or opens every 48 ticks, so one gate changes in every second tick.
class Town {
 public:
  Town(const Grid& grid, Moves moves) : grid_(&grid), crowd_(grid.view(), {moves}) {
    for_each_point(grid.extent(), [&](Point cell) {
      if (grid.is_free(cell)) {
        cells_.push_back(cell);
      }
    });
    random_.shuffle(cells_);
    units_ = static_cast<UnitId>(std::min(most_units, cells_.size() / 16));
    for (UnitId unit = 0; unit < units_; ++unit) {
      send(crowd_.add(cells_[unit]));
    }
  }

  /// Runs one tick, and returns the number of units that arrived.
  int play_tick(std::uint64_t budget) {
    int arrivals = 0;
    for (UnitId unit = 0; unit < units_; ++unit) {
      if (crowd_.state(unit).status == UnitStatus::arrived) {
        send(unit);
        ++arrivals;
      }
    }
    send(random_.below(units_));
    if (const std::int64_t turn = crowd_.tick() / 2; crowd_.tick() % 2 == 0) {
      swing(turn % gate_count, turn / gate_count % 2 == 0);
    }
    crowd_.step(budget);
    return arrivals;
  }

 private:
  void send(UnitId unit) { crowd_.set_goal(unit, cells_[random_.below(cells_.size())]); }

  void swing(std::size_t gate, bool shuts) {
    const Point along = gate % 2 == 0 ? Point{1, 0} : Point{0, 1};
    for (int place = 0; place < gate_length; ++place) {
      if (const Point cell = cells_[gate % cells_.size()] + (along * place); grid_->is_free(cell)) {
        crowd_.set_door(cell, !shuts);
      }
    }
  }

  const Grid* grid_;
  Crowd crowd_;
  Random random_{1};
  std::vector<Point> cells_;
  UnitId units_ = 0;
};

/// Times a crowd's ticks, including the changes of goals and gates.
void stepping(benchmark::State& state, const Workload* workload) {
  const std::uint64_t budget = state.range(1) == 0 ? Crowd::no_budget : state.range(1);
  Town town(workload->grid, state.range(0) == 4 ? Moves::four : Moves::eight);
  for (int tick = 0; tick < ticks_to_warm_up; ++tick) {
    town.play_tick(budget);
  }
  std::vector<Nanoseconds> times;
  int arrivals = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const Nanoseconds began = steady_now();
    arrivals += town.play_tick(budget);
    times.push_back(steady_now() - began);
  }
  std::ranges::sort(times);
  state.counters["p99_ms"] = static_cast<double>(times[times.size() * 99 / 100]) / 1e6;
  state.counters["most_ms"] = static_cast<double>(times.back()) / 1e6;
  state.counters["arrivals"] = arrivals / static_cast<double>(times.size());
}

}  // namespace

void add_crowds(const Workload& workload) {
  benchmark::RegisterBenchmark(("crowd/" + workload.name).c_str(), stepping, &workload)
      ->ArgNames({"moves", "budget"})
      ->ArgsProduct({{4, 8}, {0, 5000}})
      ->Iterations(3000)
      ->Unit(benchmark::kMillisecond);
}

}  // namespace gridpath::microbench
