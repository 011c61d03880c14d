/* This is the example plugin, slowed by the percentage in its key `by`, for testing `race`. */

#define _POSIX_C_SOURCE 199309L

#include <time.h>

#define gridpath_get_plugin get_example
#include "../example.c"
#undef gridpath_get_plugin

static double extra_share = 0;

static double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + ((double)now.tv_nsec / 1e9);
}

static int32_t solve_slowly(void* solver, GridpathPoint start, GridpathPoint goal,
                            GridpathAnswer* answer) {
  const double began = seconds_now();
  const int32_t result = solve(solver, start, goal, answer);
  const double due = began + ((seconds_now() - began) * (1 + extra_share));
  while (seconds_now() < due) {
  }
  return result;
}

void* gridpath_prepare_with(const GridpathMap* map, const GridpathArgument* arguments, size_t count,
                            const char** error) {
  if (count != 1 || strcmp(arguments[0].key, "by") != 0) {
    *error = "its only key is by";
    return NULL;
  }
  extra_share = atof(arguments[0].value) / 100;
  return prepare(map, error);
}

const GridpathPlugin* gridpath_get_plugin(void) {
  static GridpathPlugin plugin;
  plugin = *get_example();
  plugin.solve = solve_slowly;
  return &plugin;
}
