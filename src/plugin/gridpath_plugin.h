/* The interface through which gridpath runs, times and checks an algorithm of your own.
 *
 * Build a shared library that defines gridpath_get_plugin, and run it with
 * `-a plugin:file=LIBRARY.so`. It needs nothing from gridpath but this header. */

#ifndef GRIDPATH_PLUGIN_H
#define GRIDPATH_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GRIDPATH_PLUGIN_VERSION 1

/* Bits that say under which rules, and on which maps, a search runs. */
#define GRIDPATH_MOVES_4 1U
#define GRIDPATH_MOVES_8_FORBID 2U /* A diagonal step passes no wall. */
#define GRIDPATH_MOVES_8_ONE 4U    /* It may pass one. */
#define GRIDPATH_MOVES_8_ALLOW 8U  /* It may pass between two. */
#define GRIDPATH_TERRAIN_COSTS 16U
#define GRIDPATH_STEP_COST_MEAN 32U    /* A step may pay for the mean of its two cells. */
#define GRIDPATH_STEP_COST_TOUCHED 64U /* Or of those and the open cells beside a diagonal. */
#define GRIDPATH_ANCHOR_CENTRE 128U    /* A path in the plane may end at the centres of cells. */
#define GRIDPATH_ANCHOR_CORNER 256U    /* Or at their top left corners. */

/* What a plugin promises of the paths that it finds. */
#define GRIDPATH_SHORTEST 0
#define GRIDPATH_BOUNDED 1 /* At most `bound` times the shortest. */
#define GRIDPATH_FEWEST_STEPS 2
#define GRIDPATH_ANY_PATH 3

/* How it writes them. All forms include the start and the goal. */
#define GRIDPATH_CELLS 0
#define GRIDPATH_TURNS 1 /* Points with a straight or a diagonal line from each to the next. */
/* Points of the plane, joined at any angle and counted in half cells: cell x,y has its top left
 * corner at 2x,2y and its centre at 2x+1,2y+1. The promise is then about the shortest path in the
 * plane, and cannot be the fewest steps. It needs a GRIDPATH_ANCHOR bit, and
 * GRIDPATH_MOVES_8_FORBID alone. No point may follow itself. */
#define GRIDPATH_PLANE 2

/* What `solve` returns. */
#define GRIDPATH_FOUND 0
#define GRIDPATH_NO_PATH 1
#define GRIDPATH_GAVE_UP 2
#define GRIDPATH_FAILED 3 /* Ends the run with an error. */

/* x is the column, y the row, and 0,0 the top left. */
typedef struct GridpathPoint {
  int16_t x;
  int16_t y;
} GridpathPoint;

/* Cell x,y is at y * width + x. The struct and its arrays are valid until `free_index`. */
typedef struct GridpathMap {
  int32_t width;
  int32_t height;
  /* One of the GRIDPATH_MOVES bits. */
  uint32_t moves;
  /* 1 where the unit can stand and 0 elsewhere. A large unit's size is already worked in. */
  const uint8_t* open;
  /* The price of entering each open cell, to be multiplied by the step's length of 1 or the
   * square root of 2. NULL if all cost 1. */
  const double* costs;
  /* 0, or a GRIDPATH_STEP_COST bit that the plugin supports. */
  uint32_t step_cost;
  /* One of the GRIDPATH_ANCHOR bits. `solve` is still given cells. */
  uint32_t anchor;
} GridpathMap;

/* It arrives with no points, no error and -1 in each figure. */
typedef struct GridpathAnswer {
  /* The plugin's own memory, which must stay as it is until this solver's next query. */
  const GridpathPoint* points;
  size_t point_count;
  /* Optional. If it is given, it is checked against the path to a relative 1e-9. */
  double cost;
  /* Optional counts of nodes. */
  int64_t expanded;
  int64_t generated;
  /* Optional, with GRIDPATH_FAILED. */
  const char* error;
} GridpathAnswer;

typedef struct GridpathPlugin {
  /* GRIDPATH_PLUGIN_VERSION. */
  uint32_t version;
  /* Reported as `resolved`. */
  const char* name;
  /* All the GRIDPATH_MOVES bits that it supports, and those for costs and anchors. */
  uint32_t supports;
  int32_t quality;
  double bound;
  /* Not 0 if GRIDPATH_GAVE_UP is a fair answer. */
  int32_t may_give_up;
  int32_t path_form;

  /* Returns an index. On failure it returns NULL, and may point `error` at a message. */
  void* (*prepare)(const GridpathMap* map, const char** error);
  /* Both ends are open, and they differ: gridpath answers the other queries itself. */
  int32_t (*solve)(void* solver, GridpathPoint start, GridpathPoint goal, GridpathAnswer* answer);

  /* The rest may be NULL. */
  void (*free_index)(void* index);
  /* -1 if it is not known. */
  int64_t (*index_bytes)(const void* index);
  /* Returns one thread's scratch memory, or NULL if there is no room. Without this function the
   * index itself is passed to `solve`, and only one thread is used. */
  void* (*make_solver)(void* index);
  void (*free_solver)(void* solver);
} GridpathPlugin;

/* The result must stay valid while the library is loaded. */
__attribute__((visibility("default"))) const GridpathPlugin* gridpath_get_plugin(void);

/* A key and its value from `-a plugin:file=LIBRARY.so:key=value`. */
typedef struct GridpathArgument {
  const char* key;
  const char* value;
} GridpathArgument;

/* Optional. A plugin that defines this takes keys besides `file` and `name`. When there are any, it
 * is called in place of `prepare`, and should fail for one that it does not know. The arguments are
 * valid during the call. */
__attribute__((visibility("default"))) void* gridpath_prepare_with(
    const GridpathMap* map, const GridpathArgument* arguments, size_t count, const char** error);

#ifdef __cplusplus
}
#endif

#endif
