#include <cstdio>
#include <future>
#include <gridpath/pathfinder.hpp>

int main() {
  using namespace gridpath;
  CostGrid level{.width = 64, .height = 48, .costs = std::vector<double>(64 * 48, 1.0)};
  level.costs[(10 * 64) + 10] = wall;
  Pathfinder pathfinder(level, "jps");

  // Threads share the pathfinder, and each has a search of its own.
  auto scout = std::async([&] { return Search(pathfinder).find({63, 0}, {0, 47}); });
  Search search(pathfinder);
  search.find({0, 0}, {20, 20});
  std::printf("cost %.2f; scout found a path: %d\n", search.cost(), scout.get() == Status::found);

  pathfinder.set_cost({10, 10}, 1);  // A door opens.
  search.start({0, 0}, {20, 20});
  while (search.advance(100) == Status::searching) {
    // Draw a frame.
  }
  std::printf("cost %.2f over %zu cells\n", search.cost(), search.path().size());
}
