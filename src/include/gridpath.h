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

/* A call that can fail returns one of these codes. A NULL argument gives
 * GRIDPATH_ERROR_BAD_INPUT, unless the call says that it takes NULL or the array is empty. */
typedef int32_t gridpath_code;
enum {
  GRIDPATH_OK = 0,
  GRIDPATH_ERROR_BAD_INPUT = 1,   /* A value is invalid, or calls came in the wrong order. */
  GRIDPATH_ERROR_OUTSIDE_MAP = 2, /* A cell lies outside the map. */
  GRIDPATH_ERROR_UNSUPPORTED = 3, /* The algorithm cannot do what was asked. */
  GRIDPATH_ERROR_TOO_LARGE = 4,   /* The map or the request is too large. */
  GRIDPATH_ERROR_BAD_INDEX = 5,   /* A stored index is damaged, or does not fit. */
  GRIDPATH_ERROR_CANCELLED = 6,   /* A callback asked to stop. */
  GRIDPATH_ERROR_SYSTEM = 7,      /* The system failed, for example to start a thread. */
  GRIDPATH_ERROR_OUT_OF_MEMORY = 100
};

/* Returns the message of the last call that failed on this thread. It is valid until another call
 * fails there. */
GRIDPATH_API const char* gridpath_last_error(void);

/* Returns the release of the loaded library, such as "1.2.0". The text lasts as long as the
 * library. */
GRIDPATH_API const char* gridpath_version(void);

/* This is a cell or an offset: x is the column, y is the row, and 0,0 is the top left cell. */
typedef struct gridpath_cell {
  int32_t x, y;
} gridpath_cell;

/* This is a rectangle of cells, whose top left cell is x,y. */
typedef struct gridpath_rect {
  int32_t x, y, width, height;
} gridpath_rect;

/* Algorithms */

/* These bits are the abilities that only some algorithms have. */
enum {
  GRIDPATH_FEATURE_SLICE = 1,   /* A search can pause after a budget of expansions. */
  GRIDPATH_FEATURE_PARTIAL = 2, /* A path can end short of the goal. */
  GRIDPATH_FEATURE_TRACE = 4,   /* A search can call on_reach and on_expand. */
  GRIDPATH_FEATURE_UPDATE = 8,  /* The map can change. */
  GRIDPATH_FEATURE_CACHE = 16,  /* The index can be saved. */
  GRIDPATH_FEATURE_GOALS = 32   /* A query can have more_goals, or a range `within`. */
};

/* This describes one algorithm. The texts last as long as the library. */
typedef struct gridpath_algorithm {
  const char* name;
  const char* summary;
  /* This holds the algorithm's GRIDPATH_FEATURE bits. */
  uint32_t features;
  /* These are 1 if the algorithm accepts cell costs other than 1, and a turn cost. */
  int32_t takes_costs;
  int32_t takes_turn_cost;
} gridpath_algorithm;

/* Gives the list of all algorithms, which lasts as long as the library. */
GRIDPATH_API gridpath_code gridpath_algorithms(const gridpath_algorithm** list, size_t* count);

/* A terrain holds a class for each cell, and is shared by the finders of many kinds of unit. A
 * change reaches all of them, and must not overlap any call on them or their searches. */

typedef struct gridpath_terrain gridpath_terrain;

/* Makes a terrain from a copy of the classes, which lie row by row. Like every call that makes a
 * handle, it stores the handle in `*made`, or NULL if it fails. */
GRIDPATH_API gridpath_code gridpath_terrain_new(const uint8_t* classes, int32_t width,
                                                int32_t height, gridpath_terrain** made);
/* Frees the terrain. Handles of all types may be freed in any order, and freeing NULL does
 * nothing. */
GRIDPATH_API void gridpath_terrain_free(gridpath_terrain* terrain);
/* Writes a cell's class to `found`. Fails if the cell is outside the map. */
GRIDPATH_API gridpath_code gridpath_terrain_class_of(const gridpath_terrain* terrain,
                                                     gridpath_cell cell, uint8_t* found);
/* Gives cells[i] the class classes[i]. Fails if a cell is outside the map, or if a finder on the
 * terrain lacks GRIDPATH_FEATURE_UPDATE or a cost for a new class. */
GRIDPATH_API gridpath_code gridpath_terrain_set_classes(gridpath_terrain* terrain,
                                                        const gridpath_cell* cells,
                                                        const uint8_t* classes, size_t count);
/* Gives every cell of the rectangle one class. Fails as gridpath_terrain_set_classes does. */
GRIDPATH_API gridpath_code gridpath_terrain_fill(gridpath_terrain* terrain, gridpath_rect cells,
                                                 uint8_t new_class);

/* A finder is a map that is prepared for one algorithm. Threads may search it at once, but a change
 * must not overlap any other call. In every call, a cost lies between 1e-9 and 1e9, and 0,
 * negative numbers and infinity are walls. */

typedef struct gridpath_finder gridpath_finder;

/* These are the types of number that the cells of a gridpath_grid may have. */
enum {
  GRIDPATH_TYPE_UINT8 = 0,
  GRIDPATH_TYPE_UINT16 = 1,
  GRIDPATH_TYPE_INT32 = 2,
  GRIDPATH_TYPE_FLOAT = 3,
  GRIDPATH_TYPE_DOUBLE = 4
};

/* This describes your own array of cells, which is read only during the call that gets it. */
typedef struct gridpath_grid {
  const void* cells;
  /* This is one of the GRIDPATH_TYPE constants. */
  int32_t type;
  int32_t width, height;
  /* These are the bytes from a cell to its right neighbour and to the one below. Both are 0 for
   * rows without gaps. */
  ptrdiff_t right, down;
  /* If this is not NULL, the cells are classes of the type UINT8, and this holds their costs. */
  const double* cost_of_class;
  size_t class_count;
} gridpath_grid;

/* Of the two cells beside a diagonal step, none, one or both may be walls. */
enum { GRIDPATH_CORNERS_FORBID = 0, GRIDPATH_CORNERS_ONE = 1, GRIDPATH_CORNERS_ALLOW = 2 };

/* A step pays for the cell that it enters, for the mean of its two cells, or for the mean of the
 * free cells that it touches. */
enum { GRIDPATH_STEP_ENTER = 0, GRIDPATH_STEP_MEAN = 1, GRIDPATH_STEP_TOUCHED = 2 };
/* A large unit pays the cost of its top left cell, or the highest cost under it. */
enum { GRIDPATH_PAYS_CORNER = 0, GRIDPATH_PAYS_MAX = 1 };

/* Costs are lengths, or a walker's seconds by Tobler's formula or as in GRASS's r.walk. */
enum { GRIDPATH_WALK_NONE = 0, GRIDPATH_WALK_TOBLER = 1, GRIDPATH_WALK_LANGMUIR = 2 };

/* Cells are squares, hexagons, or the diamonds of a staggered map. Under ODD_R the odd rows lie
 * half a cell to the right, and under ODD_Q the odd columns half a cell down. */
enum {
  GRIDPATH_TOPOLOGY_SQUARE = 0,
  GRIDPATH_TOPOLOGY_ODD_R = 1,
  GRIDPATH_TOPOLOGY_EVEN_R = 2,
  GRIDPATH_TOPOLOGY_ODD_Q = 3,
  GRIDPATH_TOPOLOGY_EVEN_Q = 4,
  GRIDPATH_TOPOLOGY_STAGGERED_ODD_R = 5,
  GRIDPATH_TOPOLOGY_STAGGERED_EVEN_R = 6,
  GRIDPATH_TOPOLOGY_STAGGERED_ODD_Q = 7,
  GRIDPATH_TOPOLOGY_STAGGERED_EVEN_Q = 8
};
/* These edges of the map meet: none, left and right, top and bottom, or both pairs. */
enum { GRIDPATH_WRAP_NONE = 0, GRIDPATH_WRAP_X = 1, GRIDPATH_WRAP_Y = 2, GRIDPATH_WRAP_XY = 3 };

/* A link sets the step from one cell to another, in place of the step that the map would have. */
typedef struct gridpath_link {
  gridpath_cell from, to;
  /* Infinity forbids the step. A number, which may be 0, is its whole cost, and between cells that
   * are not neighbours makes a portal. */
  double cost;
  /* If this is not 0, the link sets the step back too. */
  int32_t both;
} gridpath_link;

/* This is a piece of parallel work, which the library hands to your `run_tasks`. */
typedef void gridpath_task(const void* task_data, size_t number);

/* These options hold a finder's algorithm and rules, and say how its index is built. */
typedef struct gridpath_options {
  size_t size;
  /* This is a name with any arguments, such as "hub" or "astar:weight=1.2". NULL means "auto". */
  const char* algorithm;
  /* A unit has 4 or 8 moves. 0 means 8. */
  int32_t moves;
  /* This is one of the GRIDPATH_CORNERS constants. */
  int32_t corners;
  /* The unit is a square with this side. 0 means 1. */
  int32_t unit_size;
  /* This is one of the GRIDPATH_STEP constants. */
  int32_t step_cost;
  /* This is one of the GRIDPATH_PAYS constants. */
  int32_t unit_pays;
  /* This is the length of a diagonal step, from 1 to 2. 0 means the square root of 2. */
  double diagonal_cost;
  /* This cost is added at each change of direction. */
  double turn_cost;
  /* A cell counts as a wall if its centre is less than this from any part of a wall cell. */
  double radius;
  /* A cell at d < distance from the nearest wall costs cost * (1 - d / distance) more. */
  double clearance_distance, clearance_cost;
  /* If this is not 0, a path in the plane ends at cells' top left corners, not at their centres. */
  int32_t anchors_at_corner;
  /* The algorithm must have these GRIDPATH_FEATURE bits, and "auto" picks one that does. */
  uint32_t needs;
  /* If this is not 0, the index is not built until a call first needs it. */
  int32_t is_lazy;
  /* If this is not NULL, the index is loaded from these bytes, which gridpath_finder_save_index
   * gave for the same map, algorithm and rules. */
  const void* index;
  size_t index_size;
  /* This is passed to on_progress and run_tasks, which are kept for any later build. */
  void* user;
  /* This gets the share of a build that is done, from 0 to 1, and returns 0 to cancel it. */
  int32_t (*on_progress)(void* user, double fraction);
  /* This many threads build the index. 0 means one for each core. */
  size_t threads;
  /* If this is set, your job system runs in place of the library's threads. It must call the task
   * with each number below `count`, and return when all are done. */
  void (*run_tasks)(void* user, size_t count, gridpath_task* task, const void* task_data);
  /* This is about how many queries you will make, or 0 if you do not know. "auto" builds an index
   * only if so many repay it. */
  size_t expected_queries;
  /* If this is not NULL, it holds a height for each cell, row by row, and is copied. NaN marks a
   * missing height, whose cell is a wall. The fields up to max_slope_down need it. */
  const double* elevation;
  /* These are the size of that array, which must be the map's. */
  int32_t elevation_width, elevation_height;
  /* This is one of the GRIDPATH_WALK constants. */
  int32_t walk;
  /* This is a cell's side in the unit of the heights. 0 means 1. */
  double cell_size;
  /* A step costs this much more for each unit of height that it gains or loses. */
  double climb_up, climb_down;
  /* No step is steeper than this uphill or downhill, as rise over run. 0 means no limit, so give a
   * tiny number to allow no slope at all. */
  double max_slope_up, max_slope_down;
  /* If this is not NULL, it holds `link_count` links, which are copied. With a count of 0 it says
   * that links will be set later, as a crowd needs to know. */
  const gridpath_link* links;
  size_t link_count;
  /* These are one of the GRIDPATH_TOPOLOGY constants, and one of the GRIDPATH_WRAP constants. */
  int32_t topology, wrap;
  /* This is a cell's height over its width, which gives steps their true lengths. 0 means 1. */
  double aspect;
  /* For a map in degrees, these are the latitudes of its top and bottom edge. Length 1 is then a
   * cell's width at the equator. If both are 0, the map is flat. */
  double latitude_north, latitude_south;
} gridpath_options;

/* Copies the grid and builds the algorithm's index. `options` may be NULL. Fails if the grid or an
 * option is invalid or unsupported, a stored index does not fit, or the build is cancelled. */
GRIDPATH_API gridpath_code gridpath_finder_new(const gridpath_grid* grid,
                                               const gridpath_options* options,
                                               gridpath_finder** made);
/* Works as gridpath_finder_new does, but shares the terrain's cells. Each class on the terrain
 * needs an entry in `cost_of_class`. */
GRIDPATH_API gridpath_code gridpath_finder_new_on_terrain(const gridpath_terrain* terrain,
                                                          const double* cost_of_class,
                                                          size_t class_count,
                                                          const gridpath_options* options,
                                                          gridpath_finder** made);
/* Frees the finder. Its searches, fields and batches stay usable. */
GRIDPATH_API void gridpath_finder_free(gridpath_finder* finder);

/* Returns the warning with this number, counted from 0, that came up while the finder was made.
 * Returns NULL after the last one. */
GRIDPATH_API const char* gridpath_finder_warning(const gridpath_finder* finder, size_t number);
/* Returns the name of the algorithm that runs, which for "auto" depends on the map. The text lasts
 * as long as the library. */
GRIDPATH_API const char* gridpath_finder_resolved(const gridpath_finder* finder);
/* Gives the index as bytes, which you must free with gridpath_bytes_free. The algorithm needs
 * GRIDPATH_FEATURE_CACHE. */
GRIDPATH_API gridpath_code gridpath_finder_save_index(const gridpath_finder* finder, void** bytes,
                                                      size_t* size);
GRIDPATH_API void gridpath_bytes_free(void* bytes);

/* Writes a cell's cost, which is infinity for a wall and outside the map. */
GRIDPATH_API gridpath_code gridpath_finder_cost(const gridpath_finder* finder, gridpath_cell cell,
                                                double* cost);
/* Gives cells[i] the cost costs[i]. Fails if a cell or a cost is invalid, the algorithm lacks
 * GRIDPATH_FEATURE_UPDATE, or the cells belong to a terrain. */
GRIDPATH_API gridpath_code gridpath_finder_set_costs(gridpath_finder* finder,
                                                     const gridpath_cell* cells,
                                                     const double* costs, size_t count);
/* Gives every cell of the rectangle one cost. Fails as gridpath_finder_set_costs does. */
GRIDPATH_API gridpath_code gridpath_finder_fill(gridpath_finder* finder, gridpath_rect cells,
                                                double cost);
/* Adds links, or replaces those that their steps have. Fails if a link is invalid, or the algorithm
 * lacks GRIDPATH_FEATURE_UPDATE or takes no links. */
GRIDPATH_API gridpath_code gridpath_finder_set_links(gridpath_finder* finder,
                                                     const gridpath_link* links, size_t count);
/* Gives a step back to the map, and the step back too if `both` is not 0. */
GRIDPATH_API gridpath_code gridpath_finder_remove_link(gridpath_finder* finder, gridpath_cell from,
                                                       gridpath_cell to, int32_t both);
/* Makes the heuristic tight again after changes. Right answers never depend on this call. */
GRIDPATH_API gridpath_code gridpath_finder_refresh(gridpath_finder* finder);

/* Sets `is_connected` to 1 if a path leads from one cell to the other, and otherwise to 0. */
GRIDPATH_API gridpath_code gridpath_finder_connected(const gridpath_finder* finder,
                                                     gridpath_cell from, gridpath_cell to,
                                                     int32_t* is_connected);
/* Sets `would_block` to 1 if no path would lead from `from` to `to` if these cells were walls, and
 * otherwise to 0. The map is unchanged. */
GRIDPATH_API gridpath_code gridpath_finder_would_block(const gridpath_finder* finder,
                                                       const gridpath_cell* walls, size_t count,
                                                       gridpath_cell from, gridpath_cell to,
                                                       int32_t* would_block);
/* Writes the cell nearest to `cell` on which the unit has room, or -1,-1 if there is none. Unless
 * `from` is NULL, a path must lead to it from there. */
GRIDPATH_API gridpath_code gridpath_finder_nearest_free(const gridpath_finder* finder,
                                                        gridpath_cell cell,
                                                        const gridpath_cell* from,
                                                        gridpath_cell* nearest);
/* Sets `is_clear` to 1 if the straight line between two cells is free. Otherwise it sets 0, and
 * writes the first cell that blocks the line to `blocked`, which may be NULL. */
GRIDPATH_API gridpath_code gridpath_finder_sight(const gridpath_finder* finder, gridpath_cell from,
                                                 gridpath_cell to, int32_t* is_clear,
                                                 gridpath_cell* blocked);
/* Writes the cost from each cell of `from` to each of `to`, in from_count rows of to_count costs,
 * with infinity where there is no path. Fails for over 100 million pairs. */
GRIDPATH_API gridpath_code gridpath_finder_matrix(const gridpath_finder* finder,
                                                  const gridpath_cell* from, size_t from_count,
                                                  const gridpath_cell* to, size_t to_count,
                                                  double* costs);
/* Writes for each cell, row by row, the cost of the cheapest path through it from any cell of
 * `from` to any of `to`, or infinity if that is over max_cost. Fails under a turn cost. */
GRIDPATH_API gridpath_code gridpath_finder_corridor(const gridpath_finder* finder,
                                                    const gridpath_cell* from, size_t from_count,
                                                    const gridpath_cell* to, size_t to_count,
                                                    double max_cost, double* costs);

/* A field holds every cell's cost to or from the nearest of some sources. It holds memory for each
 * cell, so reuse it. */

typedef struct gridpath_field gridpath_field;

/* A field holds the costs of paths to its sources, or from them. */
enum { GRIDPATH_FLOW_TO = 0, GRIDPATH_FLOW_FROM = 1 };

/* Makes a field on the finder's map, in which no cell is reached yet. */
GRIDPATH_API gridpath_code gridpath_field_new(const gridpath_finder* finder, gridpath_field** made);
GRIDPATH_API void gridpath_field_free(gridpath_field* field);

/* Computes a whole field. Cells that cost more than `max_cost`, which may be infinity, are not
 * reached. Fails if there is no source, one is outside the map, or `max_cost` is negative. */
GRIDPATH_API gridpath_code gridpath_field_compute(gridpath_field* field, int32_t flow,
                                                  const gridpath_cell* sources, size_t count,
                                                  double max_cost);
/* Begins a field as gridpath_field_compute would, for gridpath_field_advance to compute in
 * parts. */
GRIDPATH_API gridpath_code gridpath_field_start(gridpath_field* field, int32_t flow,
                                                const gridpath_cell* sources, size_t count,
                                                double max_cost);
/* Expands at most `budget` cells, and sets `is_whole` to 1 once the field is complete. Fails if no
 * field was started. */
GRIDPATH_API gridpath_code gridpath_field_advance(gridpath_field* field, uint64_t budget,
                                                  int32_t* is_whole);
/* Brings the field up to date after the map has changed. Fails if no field was started. */
GRIDPATH_API gridpath_code gridpath_field_mend(gridpath_field* field);

/* Gives the costs row by row, with infinity for a cell that is not reached. They are valid until
 * the field next changes. */
GRIDPATH_API gridpath_code gridpath_field_costs(const gridpath_field* field, const double** costs);
/* Writes the offset of the next cell towards the nearest source, or 0,0 if there is none. `heading`
 * is the offset of the unit's last step, or 0,0; it matters only with a turn cost. */
GRIDPATH_API gridpath_code gridpath_field_direction(const gridpath_field* field, gridpath_cell cell,
                                                    gridpath_cell heading, gridpath_cell* offset);
/* Writes the position of the cell's nearest source in the list of sources, or -1 if the cell is not
 * reached. */
GRIDPATH_API gridpath_code gridpath_field_nearest(const gridpath_field* field, gridpath_cell cell,
                                                  int32_t* source);
/* Writes what gridpath_field_nearest would for every cell, row by row, into your array. */
GRIDPATH_API gridpath_code gridpath_field_all_nearest(const gridpath_field* field,
                                                      int32_t* sources);
/* Gives the cells between `cell` and its nearest source, in the order of travel. They are valid
 * until the next gridpath_field_path or gridpath_field_cells. */
GRIDPATH_API gridpath_code gridpath_field_path(gridpath_field* field, gridpath_cell cell,
                                               const gridpath_cell** cells, size_t* count);
/* Gives the reached cells, row by row. They are valid as those of gridpath_field_path are. */
GRIDPATH_API gridpath_code gridpath_field_cells(gridpath_field* field, const gridpath_cell** cells,
                                                size_t* count);

/* An occupancy lists the cells that units stand on or have reserved, which a query then avoids. */

typedef struct gridpath_occupancy gridpath_occupancy;

/* Makes an empty occupancy. */
GRIDPATH_API gridpath_code gridpath_occupancy_new(gridpath_occupancy** made);
GRIDPATH_API void gridpath_occupancy_free(gridpath_occupancy* occupancy);
/* Reserves the cell for the unit named `owner`. With NULL, records that a unit stands there. */
GRIDPATH_API gridpath_code gridpath_occupancy_add(gridpath_occupancy* occupancy, gridpath_cell cell,
                                                  const char* owner);
/* Forgets all cells. */
GRIDPATH_API gridpath_code gridpath_occupancy_clear(gridpath_occupancy* occupancy);

/* A search answers queries for one thread at a time. It holds memory for each cell, so reuse it. */

typedef struct gridpath_search gridpath_search;

/* These options apply to one query. Some need a GRIDPATH_FEATURE of the algorithm. */
typedef struct gridpath_query_options {
  size_t size;
  /* If this is not 0 and the goal is not reached, the path leads to the cell nearest to it. */
  int32_t partial;
  /* The search stops after expanding this many nodes. 0 means no limit. */
  uint64_t max_expanded;
  /* If this is not NULL, its cells count as walls. They are read when the search starts. */
  const gridpath_occupancy* occupancy;
  /* This is the name of the searching unit, whose own reservations do not block it. */
  const char* unit;
  /* These are goals besides `to`. The path leads to the one that is cheapest to reach. */
  const gridpath_cell* more_goals;
  size_t more_goal_count;
  /* The path may end at most this many cells from a goal. */
  int32_t within;
  /* The path passes these cells first, in order. */
  const gridpath_cell* via;
  size_t via_count;
  /* This is passed to on_reach and on_expand. */
  void* user;
  /* If this is set, it is called for each node that goes on the open list. `g` is the cost so far,
   * and `h` the heuristic's estimate of the rest. */
  void (*on_reach)(void* user, gridpath_cell at, gridpath_cell parent, double g, double h);
  /* If this is set, it is called for each node that is expanded. */
  void (*on_expand)(void* user, gridpath_cell at);
  /* If this is not 0, the path may start on a wall, and crosses as few wall cells as it can. */
  int32_t leave_blocked;
} gridpath_query_options;

/* These are the outcomes of a search. A missing path is a status, and not an error. */
enum {
  GRIDPATH_STATUS_FOUND = 0,
  GRIDPATH_STATUS_NO_PATH = 1,       /* It is proved that no path exists. */
  GRIDPATH_STATUS_START_BLOCKED = 2, /* The unit cannot stand on the start. */
  GRIDPATH_STATUS_GOAL_BLOCKED = 3,  /* The unit cannot stand on any goal, or on a cell to pass. */
  GRIDPATH_STATUS_PARTIAL = 4,       /* The path ends short of the goal. */
  GRIDPATH_STATUS_GAVE_UP = 5,       /* A path may exist, but none was found. */
  GRIDPATH_STATUS_SEARCHING = 6      /* The budget ran out; advance the search again. */
};

/* This is the answer to one query. The cost and the steps are 0 if there is no path. */
typedef struct gridpath_result {
  /* This is one of the GRIDPATH_STATUS constants. */
  int32_t status;
  /* This is 1 if the path runs at any angle, and `steps` then counts its segments. */
  int32_t is_any_angle;
  double cost;
  uint64_t steps, expanded, generated;
  /* This is the goal that the path reached or came nearest to, or else the first goal. */
  gridpath_cell goal;
} gridpath_result;

/* Makes a search on the finder's map. */
GRIDPATH_API gridpath_code gridpath_search_new(const gridpath_finder* finder,
                                               gridpath_search** made);
GRIDPATH_API void gridpath_search_free(gridpath_search* search);

/* Drops any search under way, and does now the work that would make the first search with these
 * options slow. `options` may be NULL. */
GRIDPATH_API gridpath_code gridpath_search_prepare(gridpath_search* search,
                                                   const gridpath_query_options* options);

/* Runs a whole search. `options` may be NULL. Fails if a cell is outside the map, or if an option
 * needs a feature that the algorithm lacks. */
GRIDPATH_API gridpath_code gridpath_search_find(gridpath_search* search, gridpath_cell from,
                                                gridpath_cell to,
                                                const gridpath_query_options* options,
                                                gridpath_result* result);
/* Begins a search as gridpath_search_find would, for gridpath_search_advance to run in parts. */
GRIDPATH_API gridpath_code gridpath_search_start(gridpath_search* search, gridpath_cell from,
                                                 gridpath_cell to,
                                                 const gridpath_query_options* options);
/* Expands at most `budget` nodes. Call it again while the status is GRIDPATH_STATUS_SEARCHING.
 * Fails if no search was started. */
GRIDPATH_API gridpath_code gridpath_search_advance(gridpath_search* search, uint64_t budget,
                                                   gridpath_result* result);
/* Ends an unfinished search, usually as GAVE_UP or PARTIAL. Fails if no search was started. */
GRIDPATH_API gridpath_code gridpath_search_stop(gridpath_search* search, gridpath_result* result);
/* Replaces parts of the path with straight segments wherever that costs no more. Fails if the map
 * has changed since the search, or if the rules allow no paths at any angle. */
GRIDPATH_API gridpath_code gridpath_search_smooth(gridpath_search* search, gridpath_result* result);

/* Gives every cell of the path, or only the turns of a path at any angle. Lists and texts belong to
 * the search, and are valid until it starts again or smooths. A text is also replaced by the next
 * text. */
GRIDPATH_API gridpath_code gridpath_search_path(gridpath_search* search,
                                                const gridpath_cell** cells, size_t* count);
/* Gives both ends of the path, and the cells at which its direction changes. */
GRIDPATH_API gridpath_code gridpath_search_turns(gridpath_search* search,
                                                 const gridpath_cell** cells, size_t* count);
/* Gives each position in gridpath_search_path from which a link leads to the next. */
GRIDPATH_API gridpath_code gridpath_search_links(gridpath_search* search, const size_t** places,
                                                 size_t* count);
/* This is a point of the plane, in which cell x,y is the square from x,y to x+1,y+1. */
typedef struct gridpath_point {
  double x, y;
} gridpath_point;
/* Gives the ends and turns of the path as points of the plane. Only these are exact for a path of
 * "anyangle" or "anyangle-hub". */
GRIDPATH_API gridpath_code gridpath_search_plane_path(gridpath_search* search,
                                                      const gridpath_point** points, size_t* count);
/* Gives the path as text, such as "3E 2SE". The text is empty for a path at any angle. */
GRIDPATH_API gridpath_code gridpath_search_directions(gridpath_search* search, const char** text);
/* Gives the reason why the goal was not reached, in time proportional to the map's size. */
GRIDPATH_API gridpath_code gridpath_search_reason(gridpath_search* search, const char** text);
/* Gives the quick part of the reason: which end is blocked or occupied, or "" if none is. */
GRIDPATH_API gridpath_code gridpath_search_blockage(gridpath_search* search, const char** text);

/* A batch answers many queries on all cores, and belongs to one thread at a time. It holds a search
 * for each of its threads, so reuse it. */

typedef struct gridpath_batch gridpath_batch;

/* These options say how one call of a batch runs. */
typedef struct gridpath_batch_options {
  size_t size;
  /* This many threads answer the queries. 0 means one for each core. */
  size_t threads;
  /* This is passed to should_stop and run_tasks. */
  void* user;
  /* If this is set, it is called between queries. Any result but 0 ends the call with
   * GRIDPATH_ERROR_CANCELLED. */
  int32_t (*should_stop)(void* user);
  /* If this is set, your job system runs the work, as in gridpath_options. */
  void (*run_tasks)(void* user, size_t count, gridpath_task* task, const void* task_data);
} gridpath_batch_options;

/* Makes a batch on the finder's map. */
GRIDPATH_API gridpath_code gridpath_batch_new(const gridpath_finder* finder, gridpath_batch** made);
GRIDPATH_API void gridpath_batch_free(gridpath_batch* batch);

/* Writes the cost from from[i] to to[i] into costs[i], or infinity if no path was found. `options`
 * may be NULL. Fails if a cell is outside the map. */
GRIDPATH_API gridpath_code gridpath_batch_costs(gridpath_batch* batch, const gridpath_cell* from,
                                                const gridpath_cell* to, size_t count,
                                                const gridpath_batch_options* options,
                                                double* costs);
/* Works as gridpath_batch_costs does, but writes a whole result for each query and keeps the
 * paths. */
GRIDPATH_API gridpath_code gridpath_batch_find(gridpath_batch* batch, const gridpath_cell* from,
                                               const gridpath_cell* to, size_t count,
                                               const gridpath_batch_options* options,
                                               gridpath_result* results);
/* These two give one query's path as a search does, valid until the next gridpath_batch_find. They
 * fail if the last gridpath_batch_find had no query with this number. */
GRIDPATH_API gridpath_code gridpath_batch_path(const gridpath_batch* batch, size_t query,
                                               const gridpath_cell** cells, size_t* count);
GRIDPATH_API gridpath_code gridpath_batch_plane_path(const gridpath_batch* batch, size_t query,
                                                     const gridpath_point** points, size_t* count);

/* NOLINTEND */

/* A crowd plan takes many units to their goals without collisions, with 4 moves on a map without
 * costs. A unit's cost is the tick from which it stays on its goal. */

typedef struct gridpath_crowd_plan gridpath_crowd_plan;

/* These options limit the effort of gridpath_crowd_plan_new and gridpath_crowd_plan_ahead. */
typedef struct gridpath_crowd_options {
  size_t size;
  /* The time limit is in seconds. With 0, effort is counted in expansions, and a seed gives the
   * same plan on every machine. */
  double time_limit;
  uint64_t seed;
  /* With a time limit, this many threads plan. 0 means one for each core. */
  size_t threads;
  /* If this is set, it is called now and then with `user`. Any result but 0 ends the work with the
   * best plan so far. */
  int32_t (*should_stop)(void* user);
  void* user;
} gridpath_crowd_options;

/* This sums up a crowd plan. */
typedef struct gridpath_crowd_result {
  /* This is GRIDPATH_STATUS_FOUND, GAVE_UP, or NO_PATH if it is proved that no plan exists. */
  int32_t status;
  /* The lower bound is the sum of costs if each unit were alone, and the makespan is the largest
   * cost of a unit. */
  uint64_t sum_of_costs, lower_bound, makespan, expanded;
  /* The first complete plan was found after this many nanoseconds. */
  int64_t first_solution_ns;
} gridpath_crowd_result;

/* Plans paths from starts[i] to goals[i]. `options` may be NULL. Fails if the map has costs or is
 * too large, a cell is outside it, or a start is blocked or shared. */
GRIDPATH_API gridpath_code gridpath_crowd_plan_new(const gridpath_grid* grid,
                                                   const gridpath_cell* starts,
                                                   const gridpath_cell* goals, size_t count,
                                                   const gridpath_crowd_options* options,
                                                   gridpath_crowd_plan** made);
GRIDPATH_API void gridpath_crowd_plan_free(gridpath_crowd_plan* plan);
/* Writes the plan's status and figures. */
GRIDPATH_API gridpath_code gridpath_crowd_plan_result(const gridpath_crowd_plan* plan,
                                                      gridpath_crowd_result* result);
/* Gives a unit's cell at each tick, up to the tick from which it stays on its goal. The cells last
 * as long as the plan. Fails if the plan has no path for the unit. */
GRIDPATH_API gridpath_code gridpath_crowd_plan_path(const gridpath_crowd_plan* plan, size_t unit,
                                                    const gridpath_cell** cells, size_t* count);

/* A crowd is a set of units that you move one tick at a time; gridpath/crowd.hpp has the details. A
 * call fails if it names a unit that does not exist. */

typedef struct gridpath_crowd gridpath_crowd;
/* Units are numbered from 0. No number is given out twice. */
typedef uint32_t gridpath_unit;

/* These say how long a move takes: the unit's period, or that times the move's cost. */
enum { GRIDPATH_PACE_STEPS, GRIDPATH_PACE_TERRAIN };

/* These say what a unit is doing. gridpath::UnitStatus explains each. */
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
/* These say whether planning is under way that may yet move a unit, as gridpath::Activity does. */
enum { GRIDPATH_ACTIVITY_NONE, GRIDPATH_ACTIVITY_RETRYING, GRIDPATH_ACTIVITY_WORKING };

/* This holds a unit's side in cells, its priority (the higher goes first), and the ticks that a
 * move takes. Zeros mean the rules' unit size, and a move in every tick. */
typedef struct gridpath_unit_traits {
  int32_t unit_size, priority, period;
} gridpath_unit_traits;

/* This holds a unit's top left cell, its GRIDPATH_UNIT status, and how many routes it has had. */
typedef struct gridpath_unit_state {
  gridpath_cell at;
  int32_t status;
  uint64_t routes;
} gridpath_unit_state;

/* This holds the nodes expanded and units moved in one step, and a GRIDPATH_ACTIVITY constant. */
typedef struct gridpath_tick_report {
  uint64_t expanded, moved;
  int32_t activity;
} gridpath_tick_report;

/* Makes a crowd without units on a copy of the grid. Only the rules in `options` are used, and a
 * turn cost is refused. `options` may be NULL, and so may `planner`, which then means "reserve". */
GRIDPATH_API gridpath_code gridpath_crowd_new(const gridpath_grid* grid,
                                              const gridpath_options* options, const char* planner,
                                              uint64_t seed, gridpath_crowd** made);
GRIDPATH_API void gridpath_crowd_free(gridpath_crowd* crowd);
/* Adds an idle unit and writes its number. `traits` may be NULL. Fails if there is no room. */
GRIDPATH_API gridpath_code gridpath_crowd_add(gridpath_crowd* crowd, gridpath_cell at,
                                              const gridpath_unit_traits* traits,
                                              gridpath_unit* unit);
/* Adds a kind of unit with its own costs, and writes its number. Kind 0 has the crowd's first grid.
 */
GRIDPATH_API gridpath_code gridpath_crowd_add_kind(gridpath_crowd* crowd,
                                                   const gridpath_grid* costs, uint32_t* kind);
/* Works as gridpath_crowd_add does, for a unit of this kind. */
GRIDPATH_API gridpath_code gridpath_crowd_add_of_kind(gridpath_crowd* crowd, gridpath_cell at,
                                                      const gridpath_unit_traits* traits,
                                                      uint32_t kind, gridpath_unit* unit);
/* Sets how long moves take from now on, by one of the GRIDPATH_PACE constants. */
GRIDPATH_API gridpath_code gridpath_crowd_set_pace(gridpath_crowd* crowd, int32_t pace);
/* Removes the unit. Units that were chasing it become idle. */
GRIDPATH_API gridpath_code gridpath_crowd_remove(gridpath_crowd* crowd, gridpath_unit unit);
/* Sends the unit to a cell. If several units have one goal, one arrives and the others wait. */
GRIDPATH_API gridpath_code gridpath_crowd_set_goal(gridpath_crowd* crowd, gridpath_unit unit,
                                                   gridpath_cell goal);
/* Sends the unit to or near a cell. Units that gather on one goal fill the cells nearest to it. */
GRIDPATH_API gridpath_code gridpath_crowd_gather(gridpath_crowd* crowd, gridpath_unit unit,
                                                 gridpath_cell goal);
/* Makes `unit` follow `quarry` once that is within the Manhattan distance `within`, or at once if
 * `within` is negative. */
GRIDPATH_API gridpath_code gridpath_crowd_chase(gridpath_crowd* crowd, gridpath_unit unit,
                                                gridpath_unit quarry, int32_t within);
/* Makes the unit idle. */
GRIDPATH_API gridpath_code gridpath_crowd_stop(gridpath_crowd* crowd, gridpath_unit unit);
/* Changes a cell's cost for all kinds. A cell under a unit becomes a wall only once the unit has
 * left. Fails if the rules have a radius or a clearance. */
GRIDPATH_API gridpath_code gridpath_crowd_set_cost(gridpath_crowd* crowd, gridpath_cell cell,
                                                   double cost);
/* Changes a cell's cost for one kind of unit. */
GRIDPATH_API gridpath_code gridpath_crowd_set_kind_cost(gridpath_crowd* crowd, uint32_t kind,
                                                        gridpath_cell cell, double cost);
/* Makes the cell a door, and opens or closes it. Units wait for a closed door, but not for a wall.
 */
GRIDPATH_API gridpath_code gridpath_crowd_set_door(gridpath_crowd* crowd, gridpath_cell cell,
                                                   int32_t is_open);
/* These two change a link as the finder's calls do. They fail unless the crowd's options had
 * `links`. */
GRIDPATH_API gridpath_code gridpath_crowd_set_link(gridpath_crowd* crowd, gridpath_link link);
GRIDPATH_API gridpath_code gridpath_crowd_remove_link(gridpath_crowd* crowd, gridpath_cell from,
                                                      gridpath_cell to, int32_t both);
/* Plays one tick, in which all searches together expand at most `budget` nodes. UINT64_MAX means no
 * limit. `report` may be NULL. */
GRIDPATH_API gridpath_code gridpath_crowd_step(gridpath_crowd* crowd, uint64_t budget,
                                               gridpath_tick_report* report);
/* Works as gridpath_crowd_step does, and also pauses the searches so that the call takes about this
 * many nanoseconds. */
GRIDPATH_API gridpath_code gridpath_crowd_step_within(gridpath_crowd* crowd, int64_t nanoseconds,
                                                      uint64_t budget,
                                                      gridpath_tick_report* report);
/* Plans every unit's whole path, which the steps then follow until anything changes. `options` may
 * be NULL. `status` gets one of the statuses of a gridpath_crowd_result. */
GRIDPATH_API gridpath_code gridpath_crowd_plan_ahead(gridpath_crowd* crowd,
                                                     const gridpath_crowd_options* options,
                                                     int32_t* status);
/* Writes where the unit is and what it is doing. */
GRIDPATH_API gridpath_code gridpath_crowd_state(const gridpath_crowd* crowd, gridpath_unit unit,
                                                gridpath_unit_state* state);
/* Gives the cells that the unit means to pass, starting with its own. They are valid until the next
 * gridpath_crowd_route. */
GRIDPATH_API gridpath_code gridpath_crowd_route(gridpath_crowd* crowd, gridpath_unit unit,
                                                const gridpath_cell** cells, size_t* count);
/* Writes the unit that covers the cell, or UINT32_MAX if there is none. */
GRIDPATH_API gridpath_code gridpath_crowd_unit_at(const gridpath_crowd* crowd, gridpath_cell cell,
                                                  gridpath_unit* unit);
/* Gives the numbers of all units, in rising order. They are valid until the next such call. */
GRIDPATH_API gridpath_code gridpath_crowd_units(gridpath_crowd* crowd, const gridpath_unit** units,
                                                size_t* count);
/* Gives the whole crowd as bytes, which are valid until the next gridpath_crowd_save. */
GRIDPATH_API gridpath_code gridpath_crowd_save(gridpath_crowd* crowd, const void** bytes,
                                               size_t* size);
/* Makes the crowd that was saved, which goes on exactly as that would. Fails for damaged bytes. */
GRIDPATH_API gridpath_code gridpath_crowd_restore(const void* bytes, size_t size,
                                                  gridpath_crowd** made);

#ifdef __cplusplus
}
#endif

#endif
