/* Through this interface gridpath runs, times and checks an algorithm of your own.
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

/* This is the version of the interface. A plugin of any other version is refused. */
#define GRIDPATH_PLUGIN_VERSION 1

/* These bits name rules and kinds of map. `GridpathPlugin.supports` holds all that a plugin can
 * handle, and `GridpathMap` holds those in force. */
#define GRIDPATH_MOVES_4 1U            /* Steps are horizontal or vertical. */
#define GRIDPATH_MOVES_8_FORBID 2U     /* A diagonal step may pass no wall. */
#define GRIDPATH_MOVES_8_ONE 4U        /* A diagonal step may pass one wall. */
#define GRIDPATH_MOVES_8_ALLOW 8U      /* A diagonal step may pass between two walls. */
#define GRIDPATH_TERRAIN_COSTS 16U     /* Cells may have costs other than 1. */
#define GRIDPATH_STEP_COST_MEAN 32U    /* A step pays the mean cost of its two cells. */
#define GRIDPATH_STEP_COST_TOUCHED 64U /* A step pays the mean of the open cells it touches. */
#define GRIDPATH_ANCHOR_CENTRE 128U    /* A path in the plane ends at cells' centres. */
#define GRIDPATH_ANCHOR_CORNER 256U    /* A path in the plane ends at cells' top left corners. */

/* These values of `GridpathPlugin.quality` say what a plugin promises of its paths. */
#define GRIDPATH_SHORTEST 0     /* Each path has the least cost. */
#define GRIDPATH_BOUNDED 1      /* Each path costs at most `bound` times the least. */
#define GRIDPATH_FEWEST_STEPS 2 /* Each path has the fewest steps, whatever they cost. */
#define GRIDPATH_ANY_PATH 3     /* Each path is legal, and may have any cost. */

/* These values of `GridpathPlugin.path_form` say what a path's points are. Every form includes the
 * start and the goal. */
#define GRIDPATH_CELLS 0 /* The points are all cells of the path. */
#define GRIDPATH_TURNS 1 /* A straight or diagonal line joins each point to the next. */
/* The points lie in the plane, are joined at any angle, and are counted in half cells: cell x,y has
 * its top left corner at 2x,2y and its centre at 2x+1,2y+1. Consecutive points must differ. The
 * promise then refers to the shortest path in the plane, and cannot be GRIDPATH_FEWEST_STEPS. The
 * plugin must support a GRIDPATH_ANCHOR bit, and no moves but GRIDPATH_MOVES_8_FORBID. */
#define GRIDPATH_PLANE 2

/* `solve` returns one of these values. */
#define GRIDPATH_FOUND 0   /* The answer holds a path. */
#define GRIDPATH_NO_PATH 1 /* No path exists. */
#define GRIDPATH_GAVE_UP 2 /* A path may exist, but the search found none. */
#define GRIDPATH_FAILED 3  /* An error occurred, which ends the run. */

/* This is a cell, or a point under GRIDPATH_PLANE. 0,0 is the top left. */
typedef struct GridpathPoint {
  int16_t x; /* This is the column. */
  int16_t y; /* This is the row. */
} GridpathPoint;

/* This is the map to search, with its rules. In its arrays, cell x,y is at y * width + x. The
 * struct and its arrays are valid until `free_index`, and change only before `gridpath_update`. */
typedef struct GridpathMap {
  /* This is the number of columns. */
  int32_t width;
  /* This is the number of rows. */
  int32_t height;
  /* This is the one GRIDPATH_MOVES bit that is in force. */
  uint32_t moves;
  /* For each cell, this holds 1 if the unit can stand there and 0 if not. It already allows for
   * the size of a large unit. */
  const uint8_t* open;
  /* This holds each open cell's cost, or is NULL if all cost 1. A step multiplies the cost by its
   * length, which is 1 or the square root of 2. */
  const double* costs;
  /* This is 0 if a step pays for the cell that it enters. Otherwise it is a GRIDPATH_STEP_COST bit
   * that the plugin supports. */
  uint32_t step_cost;
  /* This GRIDPATH_ANCHOR bit says where a path in the plane ends. `solve` is still given cells. */
  uint32_t anchor;
} GridpathMap;

/* `solve` writes its answer here. The struct arrives with no points, no error, and -1 in `cost`,
 * `expanded` and `generated`. */
typedef struct GridpathAnswer {
  /* This is the path from start to goal, in the plugin's own memory, which must not change until
   * this solver's next query. */
  const GridpathPoint* points;
  /* This is the number of `points`. */
  size_t point_count;
  /* The path's cost is optional. If given, it is checked against the path to a relative 1e-9. */
  double cost;
  /* This optional count is the number of nodes taken from the open list. */
  int64_t expanded;
  /* This optional count is the number of nodes put on the open list. */
  int64_t generated;
  /* This optional message explains GRIDPATH_FAILED. */
  const char* error;
} GridpathAnswer;

/* This describes a plugin: what it supports, what it promises, and its functions. */
typedef struct GridpathPlugin {
  /* This must be GRIDPATH_PLUGIN_VERSION. */
  uint32_t version;
  /* This is the algorithm's name, which results report as `resolved`. */
  const char* name;
  /* This holds every GRIDPATH_MOVES, GRIDPATH_TERRAIN_COSTS, GRIDPATH_STEP_COST and GRIDPATH_ANCHOR
   * bit that the plugin supports. */
  uint32_t supports;
  /* This is GRIDPATH_SHORTEST, GRIDPATH_BOUNDED, GRIDPATH_FEWEST_STEPS or GRIDPATH_ANY_PATH. */
  int32_t quality;
  /* Under GRIDPATH_BOUNDED, a path costs at most this many times the shortest, and the value must
   * be at least 1. Otherwise it is ignored. */
  double bound;
  /* If this is not 0, GRIDPATH_GAVE_UP does not count as a wrong answer. */
  int32_t may_give_up;
  /* This is GRIDPATH_CELLS, GRIDPATH_TURNS or GRIDPATH_PLANE. */
  int32_t path_form;

  /* Returns an index of `map`. On failure it returns NULL, and may point `error` at a message. */
  void* (*prepare)(const GridpathMap* map, const char** error);
  /* Searches from `start` to `goal`, fills `answer`, and returns GRIDPATH_FOUND or another of the
   * values above. The two cells are open and differ: gridpath answers other queries itself. */
  int32_t (*solve)(void* solver, GridpathPoint start, GridpathPoint goal, GridpathAnswer* answer);

  /* The functions below may be NULL. */

  /* Frees an index that `prepare` or `gridpath_prepare_with` returned. */
  void (*free_index)(void* index);
  /* Returns the size of `index` in bytes, or -1 if it is not known. */
  int64_t (*index_bytes)(const void* index);
  /* Returns one thread's scratch memory, or NULL if there is no room. Without this function the
   * index itself is passed to `solve`, and only one thread is used. */
  void* (*make_solver)(void* index);
  /* Frees what `make_solver` returned. */
  void (*free_solver)(void* solver);
} GridpathPlugin;

/* Returns the plugin's description, which must stay valid while the library is loaded. Every plugin
 * defines this function. */
__attribute__((visibility("default"))) const GridpathPlugin* gridpath_get_plugin(void);

/* This is one `key=value` from `-a plugin:file=LIBRARY.so:key=value`. */
typedef struct GridpathArgument {
  const char* key;   /* This is the text before the `=`. */
  const char* value; /* This is the text after the `=`. */
} GridpathArgument;

/* Returns an index as `prepare` does, using `count` arguments that are valid during the call. A
 * plugin may define this function to accept keys besides `file` and `name`. When there are any, it
 * is called in place of `prepare`, and should fail for a key that it does not know. */
__attribute__((visibility("default"))) void* gridpath_prepare_with(
    const GridpathMap* map, const GridpathArgument* arguments, size_t count, const char** error);

/* This is a rectangle of cells that lies on the map. */
typedef struct GridpathArea {
  int32_t x;      /* This is the leftmost column. */
  int32_t y;      /* This is the top row. */
  int32_t width;  /* This is the number of columns, which is at least 1. */
  int32_t height; /* This is the number of rows, which is at least 1. */
} GridpathArea;

/* Brings `index` up to date with its `GridpathMap`, whose arrays have just changed in `count` areas
 * that are valid during the call and may overlap. Returns 0. On failure it returns GRIDPATH_FAILED,
 * and may point `error` at a message. A plugin that defines this function takes maps that change.
 * No query runs meanwhile, and the solvers that exist are used again afterwards. `costs` never
 * becomes or ceases to be NULL: a map that gains its first terrain cost is prepared again. */
__attribute__((visibility("default"))) int32_t gridpath_update(void* index,
                                                               const GridpathArea* areas,
                                                               size_t count, const char** error);

#ifdef __cplusplus
}
#endif

#endif
