#include "bench/yardstick.hpp"

#include <algorithm>
#include <queue>
#include <vector>

#include "generate/random.hpp"

namespace gridpath {
namespace {

// Results are compared across versions, so this work uses none of the searches and must not change.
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

/// Dijkstra's algorithm over a whole grid whose edges wrap around.
int flood(const std::vector<int>& costs) {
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

Nanoseconds time_yardstick(Clock clock) {
  static const std::vector<int> costs = make_costs();
  const auto time_once = [clock] {
    const Nanoseconds began = clock();
    [[maybe_unused]] const volatile int kept_from_the_optimiser = flood(costs);
    return clock() - began;
  };
  // The first finds cold caches, and any one may be interrupted.
  return std::min({time_once(), time_once(), time_once()});
}

}  // namespace gridpath
