// A plugin for tests, which goes wrong in the way that the environment variable LIE names.
#include <cstdlib>
#include <string_view>
#include <vector>

#include "gridpath_plugin.h"

namespace {

bool tells(std::string_view lie) {
  const char* const chosen = std::getenv("LIE");
  return chosen != nullptr && lie == chosen;
}

void* prepare(const GridpathMap*, const char** error) {
  static std::vector<GridpathPoint> points;
  *error = "the table is too large";
  return tells("prepare") ? nullptr : &points;
}

/// Along the row and then along the column, whatever is in the way.
int32_t solve(void* solver, GridpathPoint start, GridpathPoint goal, GridpathAnswer* answer) {
  auto& points = *static_cast<std::vector<GridpathPoint>*>(solver);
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
  if (tells("no_path") || tells("gave_up")) {
    return tells("no_path") ? GRIDPATH_NO_PATH : GRIDPATH_GAVE_UP;
  }
  return tells("solve") ? GRIDPATH_FAILED : GRIDPATH_FOUND;
}

}  // namespace

const GridpathPlugin* gridpath_get_plugin() {
  static GridpathPlugin plugin{};
  plugin.version = GRIDPATH_PLUGIN_VERSION + (tells("version") ? 1 : 0);
  plugin.name = "liar";
  plugin.supports = GRIDPATH_MOVES_8_FORBID;
  plugin.quality = tells("shortest") ? GRIDPATH_SHORTEST : GRIDPATH_ANY_PATH;
  plugin.path_form = GRIDPATH_TURNS;
  plugin.prepare = prepare;
  plugin.solve = tells("incomplete") ? nullptr : solve;
  return &plugin;
}
