/* gridpath's C interface: the core behind opaque handles, for C and for any language that can call
 * it. The C++ headers say more about each call of the same name.
 *
 * A call that can fail returns GRIDPATH_OK or an error code, and then has changed nothing. No
 * exception crosses this interface.
 *
 * A compiled program keeps working with later libraries. An options struct begins with its own
 * size: fill it with zeros, which are the defaults, and set `size`. Later releases add fields only
 * at its end, and give their defaults to a program whose struct is shorter. A struct from a header
 * that is newer than the library is refused. Structs without a `size` never change. */
#ifndef GRIDPATH_H
#define GRIDPATH_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(GRIDPATH_EXPORTS)
#define GRIDPATH_API __declspec(dllexport)
#else
#define GRIDPATH_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN: this is C. */

typedef int32_t gridpath_code;
enum {
  GRIDPATH_OK = 0,
  GRIDPATH_ERROR_BAD_INPUT = 1,
  GRIDPATH_ERROR_OUTSIDE_MAP = 2,
  GRIDPATH_ERROR_UNSUPPORTED = 3,
  GRIDPATH_ERROR_TOO_LARGE = 4,
  GRIDPATH_ERROR_BAD_INDEX = 5,
  GRIDPATH_ERROR_CANCELLED = 6,
  GRIDPATH_ERROR_SYSTEM = 7, /* Such as a thread that could not be started. */
  GRIDPATH_ERROR_OUT_OF_MEMORY = 100
};

/* The message of the last call that failed on this thread, valid until the next. */
GRIDPATH_API const char* gridpath_last_error(void);

/* The release of the library that is loaded, such as "1.2.0". It lasts as long as the library. */
GRIDPATH_API const char* gridpath_version(void);

/* x is the column, y the row, and 0,0 the top left. */
typedef struct gridpath_cell {
  int32_t x, y;
} gridpath_cell;

typedef struct gridpath_rect {
  int32_t x, y, width, height;
} gridpath_rect;

/* Algorithms */

enum {
  GRIDPATH_FEATURE_SLICE = 1,
  GRIDPATH_FEATURE_PARTIAL = 2,
  GRIDPATH_FEATURE_TRACE = 4,
  GRIDPATH_FEATURE_UPDATE = 8,
  GRIDPATH_FEATURE_CACHE = 16,
  GRIDPATH_FEATURE_GOALS = 32
};

/* The texts last as long as the library. */
typedef struct gridpath_algorithm {
  const char* name;
  const char* summary;
  uint32_t features;
  int32_t takes_costs;
  int32_t takes_turn_cost;
} gridpath_algorithm;

GRIDPATH_API gridpath_code gridpath_algorithms(const gridpath_algorithm** list, size_t* count);

/* Terrain: a class for each cell, shared by the finders of many kinds of unit. A change reaches all
 * of them, and must overlap no call on any of them or their searches. */

typedef struct gridpath_terrain gridpath_terrain;

/* Copies the classes, which lie row by row. */
GRIDPATH_API gridpath_code gridpath_terrain_new(const uint8_t* classes, int32_t width,
                                                int32_t height, gridpath_terrain** made);
/* Handles may be freed in any order. Each of these takes NULL. */
GRIDPATH_API void gridpath_terrain_free(gridpath_terrain* terrain);
GRIDPATH_API gridpath_code gridpath_terrain_class_of(const gridpath_terrain* terrain,
                                                     gridpath_cell cell, uint8_t* found);
GRIDPATH_API gridpath_code gridpath_terrain_set_classes(gridpath_terrain* terrain,
                                                        const gridpath_cell* cells,
                                                        const uint8_t* classes, size_t count);
GRIDPATH_API gridpath_code gridpath_terrain_fill(gridpath_terrain* terrain, gridpath_rect cells,
                                                 uint8_t new_class);

/* Finders: a map, prepared for one algorithm. Threads may search one at once, but a change must
 * overlap no other call. Everywhere, a cost lies between 0.001 and 10,000, and 0, negative
 * numbers and infinity are walls. */

typedef struct gridpath_finder gridpath_finder;

enum {
  GRIDPATH_TYPE_UINT8 = 0,
  GRIDPATH_TYPE_UINT16 = 1,
  GRIDPATH_TYPE_INT32 = 2,
  GRIDPATH_TYPE_FLOAT = 3,
  GRIDPATH_TYPE_DOUBLE = 4
};

/* Your own array, which is read only while the finder is made. */
typedef struct gridpath_grid {
  const void* cells;
  int32_t type;
  int32_t width, height;
  /* Bytes from a cell to its right neighbour and to the one below, or both 0 for plain rows. */
  ptrdiff_t right, down;
  /* If given, the cells are classes of type UINT8, and not costs. */
  const double* cost_of_class;
  size_t class_count;
} gridpath_grid;

enum { GRIDPATH_CORNERS_FORBID = 0, GRIDPATH_CORNERS_ONE = 1, GRIDPATH_CORNERS_ALLOW = 2 };

/* A step pays for the cell that it enters, for the mean of its two cells, or for the mean of the
 * free cells that it touches. */
enum { GRIDPATH_STEP_ENTER = 0, GRIDPATH_STEP_MEAN = 1, GRIDPATH_STEP_TOUCHED = 2 };
/* A large unit pays for its top left cell, or for the dearest under it. */
enum { GRIDPATH_PAYS_CORNER = 0, GRIDPATH_PAYS_MAX = 1 };

typedef void gridpath_task(const void* task_data, size_t number);

typedef struct gridpath_options {
  size_t size;
  /* Such as "hub" or "astar:weight=1.2". NULL is "auto". */
  const char* algorithm;
  /* 4 or 8. 0 is 8. */
  int32_t moves;
  int32_t corners;
  /* 0 is 1. */
  int32_t unit_size;
  int32_t step_cost;
  int32_t unit_pays;
  /* From 1 to 2. 0 is the square root of 2. */
  double diagonal_cost;
  double turn_cost;
  /* A cell is a wall too if its centre is less than this from any part of a wall cell. */
  double radius;
  double clearance_distance, clearance_cost;
  /* If not 0, a path in the plane ends at the top left corners of cells, not at their centres. */
  int32_t anchors_at_corner;
  /* The features that "auto" must have. */
  uint32_t needs;
  /* If not 0, the index is left to the first search that needs it. */
  int32_t is_lazy;
  /* What gridpath_finder_save_index gave for this map, algorithm and rules. */
  const void* index;
  size_t index_size;
  /* Given to the two functions, which are kept for whenever the map is prepared again. */
  void* user;
  /* Hears what share of a build is done, from 0 to 1, and returns 0 to cancel it. */
  int32_t (*on_progress)(void* user, double fraction);
  /* The threads of a build. 0 is one for each core. */
  size_t threads;
  /* Your job system, in place of those threads: it calls the task with each number below `count`,
   * and returns when all are done. */
  void (*run_tasks)(void* user, size_t count, gridpath_task* task, const void* task_data);
} gridpath_options;

/* `options` may be NULL. */
GRIDPATH_API gridpath_code gridpath_finder_new(const gridpath_grid* grid,
                                               const gridpath_options* options,
                                               gridpath_finder** made);
GRIDPATH_API gridpath_code gridpath_finder_new_on_terrain(const gridpath_terrain* terrain,
                                                          const double* cost_of_class,
                                                          size_t class_count,
                                                          const gridpath_options* options,
                                                          gridpath_finder** made);
GRIDPATH_API void gridpath_finder_free(gridpath_finder* finder);

/* NULL after the last. */
GRIDPATH_API const char* gridpath_finder_warning(const gridpath_finder* finder, size_t number);
/* The name of what runs, which for "auto" depends on the map. It lasts as long as the library. */
GRIDPATH_API const char* gridpath_finder_resolved(const gridpath_finder* finder);
/* The bytes are yours, until you give them to gridpath_bytes_free. */
GRIDPATH_API gridpath_code gridpath_finder_save_index(const gridpath_finder* finder, void** bytes,
                                                      size_t* size);
GRIDPATH_API void gridpath_bytes_free(void* bytes);

/* Infinity for a wall, and outside the map. */
GRIDPATH_API gridpath_code gridpath_finder_cost(const gridpath_finder* finder, gridpath_cell cell,
                                                double* cost);
GRIDPATH_API gridpath_code gridpath_finder_set_costs(gridpath_finder* finder,
                                                     const gridpath_cell* cells,
                                                     const double* costs, size_t count);
GRIDPATH_API gridpath_code gridpath_finder_fill(gridpath_finder* finder, gridpath_rect cells,
                                                double cost);
GRIDPATH_API gridpath_code gridpath_finder_refresh(gridpath_finder* finder);

/* Whether the straight line is free. If not, `blocked` gets the first cell that stops it, unless
 * it is NULL. */
GRIDPATH_API gridpath_code gridpath_finder_sight(const gridpath_finder* finder, gridpath_cell from,
                                                 gridpath_cell to, int32_t* is_clear,
                                                 gridpath_cell* blocked);
/* Writes from_count rows of to_count costs, with infinity where there is no path. */
GRIDPATH_API gridpath_code gridpath_finder_matrix(const gridpath_finder* finder,
                                                  const gridpath_cell* from, size_t from_count,
                                                  const gridpath_cell* to, size_t to_count,
                                                  double* costs);

/* Fields: every cell's cost to or from the nearest of some sources. Keep one for many. */

typedef struct gridpath_field gridpath_field;

enum { GRIDPATH_FLOW_TO = 0, GRIDPATH_FLOW_FROM = 1 };

GRIDPATH_API gridpath_code gridpath_field_new(const gridpath_finder* finder, gridpath_field** made);
GRIDPATH_API void gridpath_field_free(gridpath_field* field);

/* A whole field. For no limit, `max_cost` is infinity. */
GRIDPATH_API gridpath_code gridpath_field_compute(gridpath_field* field, int32_t flow,
                                                  const gridpath_cell* sources, size_t count,
                                                  double max_cost);
/* One that is spread over frames: advance it until it is whole. */
GRIDPATH_API gridpath_code gridpath_field_start(gridpath_field* field, int32_t flow,
                                                const gridpath_cell* sources, size_t count,
                                                double max_cost);
GRIDPATH_API gridpath_code gridpath_field_advance(gridpath_field* field, uint64_t budget,
                                                  int32_t* is_whole);
/* After the map has changed. */
GRIDPATH_API gridpath_code gridpath_field_mend(gridpath_field* field);

/* Row by row, with infinity for a cell that is not reached. Valid until the field next changes. */
GRIDPATH_API gridpath_code gridpath_field_costs(const gridpath_field* field, const double** costs);
/* The offset of the next cell, or 0,0. `heading` is that of the last step, or 0,0. */
GRIDPATH_API gridpath_code gridpath_field_direction(const gridpath_field* field, gridpath_cell cell,
                                                    gridpath_cell heading, gridpath_cell* offset);
/* The place among the sources of the one that the directions lead to, or -1. */
GRIDPATH_API gridpath_code gridpath_field_nearest(const gridpath_field* field, gridpath_cell cell,
                                                  int32_t* source);
/* The same for each cell of the map, into your array. */
GRIDPATH_API gridpath_code gridpath_field_all_nearest(const gridpath_field* field,
                                                      int32_t* sources);
/* A cell's path, and the cells that are reached. Each list is valid until the next is asked for. */
GRIDPATH_API gridpath_code gridpath_field_path(gridpath_field* field, gridpath_cell cell,
                                               const gridpath_cell** cells, size_t* count);
GRIDPATH_API gridpath_code gridpath_field_cells(gridpath_field* field, const gridpath_cell** cells,
                                                size_t* count);

/* Occupancy: the cells that units stand on or have reserved. */

typedef struct gridpath_occupancy gridpath_occupancy;

GRIDPATH_API gridpath_code gridpath_occupancy_new(gridpath_occupancy** made);
GRIDPATH_API void gridpath_occupancy_free(gridpath_occupancy* occupancy);
/* With an `owner` the cell is reserved, and with NULL a unit stands there. */
GRIDPATH_API gridpath_code gridpath_occupancy_add(gridpath_occupancy* occupancy, gridpath_cell cell,
                                                  const char* owner);
GRIDPATH_API gridpath_code gridpath_occupancy_clear(gridpath_occupancy* occupancy);

/* Searches: each belongs to one thread at a time. Keep one for many queries. */

typedef struct gridpath_search gridpath_search;

typedef struct gridpath_query_options {
  size_t size;
  /* If not 0: short of the goal, give the path to the nearest cell. */
  int32_t partial;
  /* 0 is no limit. */
  uint64_t max_expanded;
  const gridpath_occupancy* occupancy;
  /* Who asks, as reservations name it. */
  const char* unit;
  /* Goals besides `to`. The path leads to the one that is cheapest to reach. */
  const gridpath_cell* more_goals;
  size_t more_goal_count;
  /* End at most so many columns and rows from a goal. */
  int32_t within;
  /* Cells to pass first, in order. */
  const gridpath_cell* via;
  size_t via_count;
  /* These hear the search, step by step. */
  void* user;
  void (*on_reach)(void* user, gridpath_cell at, gridpath_cell parent, double g, double h);
  void (*on_expand)(void* user, gridpath_cell at);
} gridpath_query_options;

enum {
  GRIDPATH_STATUS_FOUND = 0,
  GRIDPATH_STATUS_NO_PATH = 1,
  GRIDPATH_STATUS_START_BLOCKED = 2,
  GRIDPATH_STATUS_GOAL_BLOCKED = 3,
  GRIDPATH_STATUS_PARTIAL = 4,
  GRIDPATH_STATUS_GAVE_UP = 5,
  GRIDPATH_STATUS_SEARCHING = 6
};

typedef struct gridpath_result {
  int32_t status;
  int32_t is_any_angle;
  double cost;
  uint64_t steps, expanded, generated;
  /* The one that was reached, or else the first. */
  gridpath_cell goal;
} gridpath_result;

GRIDPATH_API gridpath_code gridpath_search_new(const gridpath_finder* finder,
                                               gridpath_search** made);
GRIDPATH_API void gridpath_search_free(gridpath_search* search);

/* Does now what would make the first search with these options slow. They may be NULL. */
GRIDPATH_API gridpath_code gridpath_search_prepare(gridpath_search* search,
                                                   const gridpath_query_options* options);

/* A whole search. `options` may be NULL. */
GRIDPATH_API gridpath_code gridpath_search_find(gridpath_search* search, gridpath_cell from,
                                                gridpath_cell to,
                                                const gridpath_query_options* options,
                                                gridpath_result* result);
/* One that is spread over frames: advance it while its status is SEARCHING, or stop it. */
GRIDPATH_API gridpath_code gridpath_search_start(gridpath_search* search, gridpath_cell from,
                                                 gridpath_cell to,
                                                 const gridpath_query_options* options);
GRIDPATH_API gridpath_code gridpath_search_advance(gridpath_search* search, uint64_t budget,
                                                   gridpath_result* result);
GRIDPATH_API gridpath_code gridpath_search_stop(gridpath_search* search, gridpath_result* result);
GRIDPATH_API gridpath_code gridpath_search_smooth(gridpath_search* search, gridpath_result* result);

/* What these give belongs to the search, and is valid until it starts again or smooths. A text is
 * also replaced by the next text. */
GRIDPATH_API gridpath_code gridpath_search_path(gridpath_search* search,
                                                const gridpath_cell** cells, size_t* count);
GRIDPATH_API gridpath_code gridpath_search_turns(gridpath_search* search,
                                                 const gridpath_cell** cells, size_t* count);
/* The same as points of the plane, in which cell x,y is the square from x,y to x+1,y+1. Only these
 * tell the path of "anyangle" or "anyangle-hub". */
typedef struct gridpath_point {
  double x, y;
} gridpath_point;
GRIDPATH_API gridpath_code gridpath_search_plane_path(gridpath_search* search,
                                                      const gridpath_point** points, size_t* count);
GRIDPATH_API gridpath_code gridpath_search_directions(gridpath_search* search, const char** text);
GRIDPATH_API gridpath_code gridpath_search_reason(gridpath_search* search, const char** text);
GRIDPATH_API gridpath_code gridpath_search_blockage(gridpath_search* search, const char** text);

/* Batches: many queries on all cores. Each belongs to one thread at a time. It holds a search for
 * each of its threads, so keep one for many calls. */

typedef struct gridpath_batch gridpath_batch;

typedef struct gridpath_batch_options {
  size_t size;
  /* 0 is one for each core. */
  size_t threads;
  /* Given to the two functions. */
  void* user;
  /* Asked between queries. Anything but 0 ends the call with GRIDPATH_ERROR_CANCELLED. */
  int32_t (*should_stop)(void* user);
  /* Your job system, as in gridpath_options. */
  void (*run_tasks)(void* user, size_t count, gridpath_task* task, const void* task_data);
} gridpath_batch_options;

GRIDPATH_API gridpath_code gridpath_batch_new(const gridpath_finder* finder, gridpath_batch** made);
GRIDPATH_API void gridpath_batch_free(gridpath_batch* batch);

/* Writes the cost from each cell of `from` to the one at the same place in `to`, or infinity where
 * no path was found. `options` may be NULL. */
GRIDPATH_API gridpath_code gridpath_batch_costs(gridpath_batch* batch, const gridpath_cell* from,
                                                const gridpath_cell* to, size_t count,
                                                const gridpath_batch_options* options,
                                                double* costs);
/* Writes a result for each such query, and keeps the paths. */
GRIDPATH_API gridpath_code gridpath_batch_find(gridpath_batch* batch, const gridpath_cell* from,
                                               const gridpath_cell* to, size_t count,
                                               const gridpath_batch_options* options,
                                               gridpath_result* results);
/* These give a query's path as a search does. It is valid until the next gridpath_batch_find. */
GRIDPATH_API gridpath_code gridpath_batch_path(const gridpath_batch* batch, size_t query,
                                               const gridpath_cell** cells, size_t* count);
GRIDPATH_API gridpath_code gridpath_batch_plane_path(const gridpath_batch* batch, size_t query,
                                                     const gridpath_point** points, size_t* count);

/* NOLINTEND */

/* Crowds: one plan that takes many units to their goals, with 4 moves on a map without costs. */

typedef struct gridpath_crowd_plan gridpath_crowd_plan;

typedef struct gridpath_crowd_options {
  /* Set it to the size of this struct. */
  size_t size;
  /* In seconds. With 0, effort is counted in expansions, and a seed gives the same plan anywhere.
   */
  double time_limit;
  uint64_t seed;
  /* 0 is one for each core. */
  size_t threads;
  /* Optional. Anything but 0 ends the work with the best plan so far. */
  int32_t (*should_stop)(void* user);
  void* user;
} gridpath_crowd_options;

typedef struct gridpath_crowd_result {
  /* GRIDPATH_STATUS_FOUND, NO_PATH if that is proved, or GAVE_UP. */
  int32_t status;
  uint64_t sum_of_costs, lower_bound, makespan, expanded;
  int64_t first_solution_ns;
} gridpath_crowd_result;

GRIDPATH_API gridpath_code gridpath_crowd_plan_new(const gridpath_grid* grid,
                                                   const gridpath_cell* starts,
                                                   const gridpath_cell* goals, size_t count,
                                                   const gridpath_crowd_options* options,
                                                   gridpath_crowd_plan** made);
GRIDPATH_API void gridpath_crowd_plan_free(gridpath_crowd_plan* plan);
GRIDPATH_API gridpath_code gridpath_crowd_plan_result(const gridpath_crowd_plan* plan,
                                                      gridpath_crowd_result* result);
/* A unit's cell at each tick, up to the one from which it stays on its goal. */
GRIDPATH_API gridpath_code gridpath_crowd_plan_path(const gridpath_crowd_plan* plan, size_t unit,
                                                    const gridpath_cell** cells, size_t* count);

/* A crowd that the caller steps, as gridpath::Crowd in crowd.hpp, which has the details. */

typedef struct gridpath_crowd gridpath_crowd;
typedef uint32_t gridpath_unit;

enum {
  GRIDPATH_UNIT_IDLE,
  GRIDPATH_UNIT_ARRIVED,
  GRIDPATH_UNIT_CAUGHT,
  GRIDPATH_UNIT_UNDERWAY,
  GRIDPATH_UNIT_SEARCHING,
  GRIDPATH_UNIT_WAITING,
  GRIDPATH_UNIT_NO_WAY,
  GRIDPATH_UNIT_JAMMED,
  GRIDPATH_UNIT_DEADLOCKED
};
enum { GRIDPATH_ACTIVITY_NONE, GRIDPATH_ACTIVITY_RETRYING, GRIDPATH_ACTIVITY_WORKING };

/* Zeros are the rules' size, and a move in every tick. */
typedef struct gridpath_unit_traits {
  int32_t unit_size, priority, period;
} gridpath_unit_traits;

typedef struct gridpath_unit_state {
  gridpath_cell at;
  int32_t status;
  uint64_t routes;
} gridpath_unit_state;

typedef struct gridpath_tick_report {
  uint64_t expanded, moved;
  int32_t activity;
} gridpath_tick_report;

/* Of the options, only the rules count. They may be NULL, and so may `planner`, for "reserve". */
GRIDPATH_API gridpath_code gridpath_crowd_new(const gridpath_grid* grid,
                                              const gridpath_options* options, const char* planner,
                                              uint64_t seed, gridpath_crowd** made);
GRIDPATH_API void gridpath_crowd_free(gridpath_crowd* crowd);
/* `traits` may be NULL. */
GRIDPATH_API gridpath_code gridpath_crowd_add(gridpath_crowd* crowd, gridpath_cell at,
                                              const gridpath_unit_traits* traits,
                                              gridpath_unit* unit);
GRIDPATH_API gridpath_code gridpath_crowd_remove(gridpath_crowd* crowd, gridpath_unit unit);
GRIDPATH_API gridpath_code gridpath_crowd_set_goal(gridpath_crowd* crowd, gridpath_unit unit,
                                                   gridpath_cell goal);
GRIDPATH_API gridpath_code gridpath_crowd_gather(gridpath_crowd* crowd, gridpath_unit unit,
                                                 gridpath_cell goal);
/* With a `within` below 0 it sets off at once. */
GRIDPATH_API gridpath_code gridpath_crowd_chase(gridpath_crowd* crowd, gridpath_unit unit,
                                                gridpath_unit quarry, int32_t within);
GRIDPATH_API gridpath_code gridpath_crowd_stop(gridpath_crowd* crowd, gridpath_unit unit);
GRIDPATH_API gridpath_code gridpath_crowd_set_cost(gridpath_crowd* crowd, gridpath_cell cell,
                                                   double cost);
/* A budget of UINT64_MAX is none. `report` may be NULL. */
GRIDPATH_API gridpath_code gridpath_crowd_step(gridpath_crowd* crowd, uint64_t budget,
                                               gridpath_tick_report* report);
/* `status` is that of a gridpath_crowd_result. */
GRIDPATH_API gridpath_code gridpath_crowd_plan_ahead(gridpath_crowd* crowd,
                                                     const gridpath_crowd_options* options,
                                                     int32_t* status);
GRIDPATH_API gridpath_code gridpath_crowd_state(const gridpath_crowd* crowd, gridpath_unit unit,
                                                gridpath_unit_state* state);
/* The cells are valid until this is called again. */
GRIDPATH_API gridpath_code gridpath_crowd_route(gridpath_crowd* crowd, gridpath_unit unit,
                                                const gridpath_cell** cells, size_t* count);
/* UINT32_MAX if none stands there. */
GRIDPATH_API gridpath_code gridpath_crowd_unit_at(const gridpath_crowd* crowd, gridpath_cell cell,
                                                  gridpath_unit* unit);

#ifdef __cplusplus
}
#endif

#endif
