// This test plugin misbehaves in the way that the key `lie` or the environment variable LIE names.
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "gridpath_plugin.h"

namespace {

using Points = std::vector<GridpathPoint>;

std::string lie_from_key;

bool tells(std::string_view lie) {
  const char* const chosen = std::getenv("LIE");
  return lie == lie_from_key || (chosen != nullptr && lie == chosen);
}

void* prepare(const GridpathMap*, const char** error) {
  static Points points;
  if (tells("prepare-crash")) {
    std::abort();
  }
  *error = "the table is too large";
  return tells("prepare") ? nullptr : &points;
}

/// Crashes, exits or hangs as asked, but only for a goal in column 2, so that the other queries
/// show whether the run recovers.
void come_to_grief(GridpathPoint goal) {
  if (goal.x != 2) {
    return;
  }
  if (tells("crash")) {
    std::abort();
  }
  if (tells("exit")) {
    std::exit(0);
  }
  while (tells("hang")) {
    std::fputs("liar: hanging\n", stderr);
    std::this_thread::sleep_for(std::chrono::seconds(1));
  }
}

/// Answers with a path along the start's row and then the goal's column, ignoring walls.
int32_t solve(void* solver, GridpathPoint start, GridpathPoint goal, GridpathAnswer* answer) {
  come_to_grief(goal);
  auto& points = *static_cast<Points*>(solver);
  points = {start, {goal.x, start.y}, goal};
  if (start.x == goal.x || start.y == goal.y || tells("gap")) {
    points = {start, goal};
  }
  if (tells("outside")) {
    points = {start, {-30000, start.y}, goal};
  }
  answer->points = points.data();
  answer->point_count = tells("empty") ? 0 : points.size();
  answer->cost = tells("cost") ? 1 : -1;
  if (tells("nan")) {
    answer->cost = std::nan("");
  }
  if (tells("no_path") || tells("gave_up")) {
    return tells("no_path") ? GRIDPATH_NO_PATH : GRIDPATH_GAVE_UP;
  }
  return tells("solve") && goal.x != 1 ? GRIDPATH_FAILED : GRIDPATH_FOUND;
}

}  // namespace

const GridpathPlugin* gridpath_get_plugin() {
  static GridpathPlugin plugin{};
  plugin.version = GRIDPATH_PLUGIN_VERSION + (tells("version") ? 1 : 0);
  plugin.name = "liar";
  plugin.supports = GRIDPATH_MOVES_8_FORBID | GRIDPATH_TERRAIN_COSTS;
  plugin.quality = tells("shortest") ? GRIDPATH_SHORTEST : GRIDPATH_ANY_PATH;
  plugin.path_form = GRIDPATH_TURNS;
  plugin.prepare = prepare;
  plugin.solve = tells("incomplete") ? nullptr : solve;
  plugin.make_solver = [](void*) -> void* { return new Points; };
  plugin.free_solver = [](void* points) { delete static_cast<Points*>(points); };
  return &plugin;
}

void* gridpath_prepare_with(const GridpathMap* map, const GridpathArgument* arguments, size_t count,
                            const char** error) {
  if (count != 1 || arguments[0].key != std::string_view("lie")) {
    *error = "its only key is lie";
    return nullptr;
  }
  lie_from_key = arguments[0].value;
  return prepare(map, error);
}
