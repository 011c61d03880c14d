#include "bench/machine_noise.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <queue>
#include <vector>

#include "support/random.hpp"

namespace gridpath {
namespace {

constexpr Nanoseconds probe_interval = 100'000;

/// Runs arithmetic that keeps all of a core's adders busy, so that its time shows the core's speed.
/// That time is compared across versions, so the work must not change.
void run_probe() {
  std::uint64_t a = 1;
  std::uint64_t b = 2;
  std::uint64_t c = 3;
  std::uint64_t d = 4;
  std::uint64_t e = 5;
  for (std::uint64_t round = 0; round < 512; ++round) {
#pragma GCC unroll 4
    for (int part = 0; part < 4; ++part) {
      a += round, b ^= round, c -= round, d += round, e ^= round;
      asm volatile("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d), "+r"(e));
    }
  }
}

Nanoseconds time_probe() {
  const Nanoseconds began = steady_now();
  run_probe();
  return steady_now() - began;
}

// The search that gauges the machine's speed shares no code, as it must not change across versions.
constexpr int map_side = 128;
constexpr int cell_count = map_side * map_side;

std::vector<int> make_costs() {
  Random random(1);
  std::vector<int> costs(cell_count);
  for (int& cost : costs) {
    cost = random.between(1, 9);
  }
  return costs;
}

/// Runs a Dijkstra-like search over a grid whose edges wrap round, and returns the last distance.
int calibration_search(const std::vector<int>& costs) {
  std::vector<bool> reached(cell_count);
  std::priority_queue<std::pair<int, int>> open;
  open.emplace(0, 0);
  int farthest = 0;
  while (!open.empty()) {
    const auto [negated_distance, cell] = open.top();
    open.pop();
    farthest = -negated_distance;
    for (const int offset : {1, map_side, cell_count - 1, cell_count - map_side}) {
      if (const int next = (cell + offset) % cell_count; !reached[next]) {
        reached[next] = true;
        open.emplace(negated_distance - costs[next], next);
      }
    }
  }
  return farthest;
}

}  // namespace

void LostTimeMeter::take_probe(Nanoseconds now) {
  if (now >= next_probe_) {
    // An interrupt may slow one run, so the faster of two counts.
    probes_ += {.probes = 1, .probe_time = std::min(time_probe(), time_probe())};
    next_probe_ = now + probe_interval;
  }
}

LostTimeMeter::Reading LostTimeMeter::take_reading() {
  Reading reading;
#ifdef __linux__
  Nanoseconds running = 0;
  if (Nanoseconds queued = 0; std::ifstream("/proc/thread-self/schedstat") >> running >> queued) {
    reading.queued = queued;
  }
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  reading.sleeps = usage.ru_nvcsw;
#endif
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  reading.running = (time.tv_sec * Nanoseconds{1'000'000'000}) + time.tv_nsec;
  reading.wall = steady_now();
  return reading;
}

/// Returns the time since construction, and how much of it the thread was off the processor, even
/// by a virtual machine's host. If the thread chose to sleep, only its waits for a core count.
LostTime LostTimeMeter::read() const {
  const Reading now = take_reading();
  const Nanoseconds elapsed = now.wall - start_.wall;
  const Nanoseconds lost = now.sleeps > start_.sleeps && now.queued && start_.queued
                               ? *now.queued - *start_.queued
                               : elapsed - (now.running - start_.running);
  return {elapsed, std::clamp<Nanoseconds>(lost, 0, elapsed), probes_.probes, probes_.probe_time};
}

Nanoseconds time_calibration(Clock clock) {
  static const std::vector<int> costs = make_costs();
  const auto time_once = [clock] {
    const Nanoseconds began = clock();
    [[maybe_unused]] const volatile int kept_from_the_optimiser = calibration_search(costs);
    return clock() - began;
  };
  // The fastest of three runs counts, as the first has cold caches and any may be interrupted.
  return std::min({time_once(), time_once(), time_once()});
}

}  // namespace gridpath
