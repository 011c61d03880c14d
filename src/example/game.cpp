#include <array>
#include <cstdint>
#include <cstdio>
#include <gridpath/pathfinder.hpp>
#include <vector>

int main() {
  using namespace gridpath;
  enum : std::uint8_t { grass, water, house };
  TerrainMap level(std::vector<std::uint8_t>(64 * 48, grass), 64, 48);
  level.fill({{30, 0}, 2, 40}, water);

  // Two kinds of unit share the map, each with its own size and its costs for the three classes.
  const Pathfinder soldiers(level, std::array{1.0, 5.0, wall});
  const Pathfinder carts(level, std::array{1.0, wall, wall}, "jps", {.unit_size = 2});

  Search cart(carts);
  cart.find({0, 0}, {20, 20});
  std::printf("cost %.2f over %zu cells\n", cart.cost(), cart.path().size());

  Occupancy others;
  others.occupy({60, 5});
  Search soldier(soldiers);
  soldier.start({0, 5}, {60, 5}, {.partial = true, .occupancy = &others});
  for (int frame = 0; soldier.advance(500) == Status::searching; ++frame) {
    level.fill({{frame % 60, 44}, 2, 2}, house);  // The map may change between frames.
  }
  std::printf("%s\n", soldier.reason().c_str());
}
