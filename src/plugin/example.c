/* This complete plugin does a breadth-first search with 4 moves.
 *
 *   cc -O2 -shared -fPIC src/plugin/example.c -o wave.so
 *   gridpath bench scenarios/maze.scen --moves 4 -a plugin:file=wave.so,jps */

#include <stdlib.h>
#include <string.h>

#include "gridpath_plugin.h"

#define UNSEEN 0
#define ARRIVED 5

static const GridpathPoint steps[4] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

typedef struct Wave {
  const GridpathMap* map;
  /* For each cell, this holds UNSEEN, ARRIVED at the goal, or 1 plus the index in `steps` of the
   * move by which the search reached the cell. */
  uint8_t* came_by;
  /* This holds the queue during the search, and the path after it. */
  GridpathPoint* points;
} Wave;

static size_t cell_count(const GridpathMap* map) { return (size_t)map->width * map->height; }

static size_t cell_of(const GridpathMap* map, GridpathPoint at) {
  return ((size_t)at.y * map->width) + at.x;
}

static int is_open(const GridpathMap* map, GridpathPoint at) {
  return at.x >= 0 && at.x < map->width && at.y >= 0 && at.y < map->height &&
         map->open[cell_of(map, at)];
}

static GridpathPoint moved(GridpathPoint at, int step) {
  return (GridpathPoint){(int16_t)(at.x + steps[step].x), (int16_t)(at.y + steps[step].y)};
}

/* Returns the map itself as the index, since this search precomputes nothing. */
static void* prepare(const GridpathMap* map, const char** error) {
  (void)error;
  return (void*)map;
}

static void free_solver(void* solver) {
  Wave* wave = solver;
  free(wave->came_by);
  free(wave->points);
  free(wave);
}

static void* make_solver(void* index) {
  Wave* wave = malloc(sizeof *wave);
  if (wave == NULL) {
    return NULL;
  }
  const size_t cells = cell_count(index);
  *wave = (Wave){index, malloc(cells), malloc(cells * sizeof(GridpathPoint))};
  if (wave->came_by == NULL || wave->points == NULL) {
    free_solver(wave);
    return NULL;
  }
  return wave;
}

/* Searches breadth first from the goal, so that the path can then be read from the start. */
static void spread(Wave* wave, GridpathPoint start, GridpathPoint goal, GridpathAnswer* answer) {
  const GridpathMap* map = wave->map;
  memset(wave->came_by, UNSEEN, cell_count(map));
  wave->came_by[cell_of(map, goal)] = ARRIVED;
  wave->points[0] = goal;
  int64_t head = 0;
  int64_t tail = 1;
  for (; head < tail && wave->came_by[cell_of(map, start)] == UNSEEN; ++head) {
    for (int step = 0; step < 4; ++step) {
      const GridpathPoint next = moved(wave->points[head], step);
      if (is_open(map, next) && wave->came_by[cell_of(map, next)] == UNSEEN) {
        wave->came_by[cell_of(map, next)] = (uint8_t)(1 + step);
        wave->points[tail++] = next;
      }
    }
  }
  answer->expanded = head;
  answer->generated = tail;
}

static int32_t solve(void* solver, GridpathPoint start, GridpathPoint goal,
                     GridpathAnswer* answer) {
  Wave* wave = solver;
  spread(wave, start, goal, answer);
  answer->points = wave->points;
  for (GridpathPoint at = start;;) {
    const int came_by = wave->came_by[cell_of(wave->map, at)];
    if (came_by == UNSEEN) {
      return GRIDPATH_NO_PATH;
    }
    wave->points[answer->point_count++] = at;
    if (came_by == ARRIVED) {
      return GRIDPATH_FOUND;
    }
    at = moved(at, (came_by + 1) % 4);
  }
}

const GridpathPlugin* gridpath_get_plugin(void) {
  static const GridpathPlugin plugin = {.version = GRIDPATH_PLUGIN_VERSION,
                                        .name = "wave",
                                        .supports = GRIDPATH_MOVES_4,
                                        .quality = GRIDPATH_SHORTEST,
                                        .path_form = GRIDPATH_CELLS,
                                        .prepare = prepare,
                                        .solve = solve,
                                        .make_solver = make_solver,
                                        .free_solver = free_solver};
  return &plugin;
}
