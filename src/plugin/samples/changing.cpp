// This sample plugin takes terrain that changes. It searches a copy of the map, into which it reads
// only the areas that `gridpath_update` names.

#include <cstdlib>
#include <vector>

#include "gridpath_plugin.h"
#include "sample_search.hpp"

namespace {

struct MapCopy {
  const GridpathMap* map;
  sample::Search search;
  std::vector<GridpathPoint> path;

  void read(const GridpathArea& area) {
    for (int y = area.y; y < area.y + area.height; ++y) {
      for (int x = area.x; x < area.x + area.width; ++x) {
        const int cell = (y * map->width) + x;
        const double cost = map->costs == nullptr ? 1 : map->costs[cell];
        search.costs[cell] = map->open[cell] == 0 ? 0 : cost;
      }
    }
  }
};

void* prepare(const GridpathMap* map, const char**) {
  const std::vector<double> walls(static_cast<size_t>(map->width) * map->height);
  auto* const copy = new MapCopy{map, {map->width, map->height, walls, {}}, {}};
  copy->read({0, 0, map->width, map->height});
  return copy;
}

int32_t solve(void* index, GridpathPoint start, GridpathPoint goal, GridpathAnswer* answer) {
  MapCopy& copy = *static_cast<MapCopy*>(index);
  copy.path = copy.search.find_path(start, goal);
  answer->points = copy.path.data();
  answer->point_count = copy.path.size();
  return copy.path.empty() ? GRIDPATH_NO_PATH : GRIDPATH_FOUND;
}

GridpathPlugin describe() {
  GridpathPlugin plugin{};
  plugin.version = GRIDPATH_PLUGIN_VERSION;
  plugin.name = "changing";
  plugin.supports = GRIDPATH_MOVES_8_FORBID | GRIDPATH_TERRAIN_COSTS;
  plugin.quality = GRIDPATH_SHORTEST;
  plugin.path_form = GRIDPATH_CELLS;
  plugin.prepare = prepare;
  plugin.solve = solve;
  plugin.free_index = [](void* index) { delete static_cast<MapCopy*>(index); };
  return plugin;
}

}  // namespace

const GridpathPlugin* gridpath_get_plugin() {
  static const GridpathPlugin plugin = describe();
  return &plugin;
}

int32_t gridpath_update(void* index, const GridpathArea* areas, size_t count, const char** error) {
  if (const char* const reason = std::getenv("FAILING_UPDATE")) {  // Tests set this variable.
    *error = reason;
    return GRIDPATH_FAILED;
  }
  for (size_t number = 0; number < count; ++number) {
    static_cast<MapCopy*>(index)->read(areas[number]);
  }
  return 0;
}
