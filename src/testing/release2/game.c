/* A program that was written against the second release's header, which lies beside it. Both files
 * stay as they are, and every later library must work with them. The program passes each struct
 * that the header has, and notices if the library uses the bytes behind one. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gridpath.h"

#define EXPECT(condition)                                                                \
  do {                                                                                   \
    if (!(condition)) {                                                                  \
      fprintf(stderr, "line %d: %s: %s\n", __LINE__, #condition, gridpath_last_error()); \
      exit(1);                                                                           \
    }                                                                                    \
  } while (0)
#define CALL(call) EXPECT((call) == GRIDPATH_OK)

/* No field takes this byte as its default, so a library that reads it behaves differently. */
enum { FILLER = 0xa5, MOST_STRUCTS = 16, ROOM = 512 };
static unsigned char* blocks[MOST_STRUCTS];
static size_t sizes[MOST_STRUCTS];
static size_t block_count;

/* Gives a struct of zeros with filler behind it. */
static void* make(size_t size) {
  unsigned char* block = malloc(size + ROOM);
  EXPECT(block != NULL && block_count < MOST_STRUCTS);
  memset(block, 0, size);
  memset(block + size, FILLER, ROOM);
  sizes[block_count] = size;
  return blocks[block_count++] = block;
}

static void expect_filler_untouched(void) {
  for (size_t block = 0; block < block_count; ++block) {
    for (size_t byte = 0; byte < ROOM; ++byte) {
      EXPECT(blocks[block][sizes[block] + byte] == FILLER);
    }
    free(blocks[block]);
  }
}

static void count_expansion(void* user, gridpath_cell at) {
  (void)at;
  ++*(uint64_t*)user;
}

static int32_t never_stop(void* user) {
  (void)user;
  return 0;
}

static void find_a_path(const gridpath_grid* grid, const gridpath_options* options) {
  uint64_t expansions = 0;
  gridpath_query_options* query = make(sizeof *query);
  query->size = sizeof *query;
  query->user = &expansions;
  query->on_expand = count_expansion;
  gridpath_result* result = make(sizeof *result);
  gridpath_finder* finder;
  gridpath_search* search;
  CALL(gridpath_finder_new(grid, options, &finder));
  CALL(gridpath_search_new(finder, &search));
  CALL(gridpath_search_find(search, (gridpath_cell){0, 1}, (gridpath_cell){3, 1}, query, result));
  EXPECT(result->status == GRIDPATH_STATUS_FOUND && result->cost == 5 && result->steps == 5);
  EXPECT(result->goal.x == 3 && result->goal.y == 1);
  EXPECT(expansions > 0 && result->expanded == expansions);
  gridpath_search_free(search);
  gridpath_finder_free(finder);
}

static void plan_for_two(const gridpath_grid* grid) {
  const gridpath_cell starts[] = {{0, 0}, {0, 2}};
  const gridpath_cell goals[] = {{3, 0}, {2, 2}};
  gridpath_crowd_options* options = make(sizeof *options);
  options->size = sizeof *options;
  options->should_stop = never_stop;
  gridpath_crowd_result* result = make(sizeof *result);
  gridpath_crowd_plan* plan;
  CALL(gridpath_crowd_plan_new(grid, starts, goals, 2, options, &plan));
  CALL(gridpath_crowd_plan_result(plan, result));
  EXPECT(result->status == GRIDPATH_STATUS_FOUND && result->sum_of_costs == 5);
  EXPECT(result->lower_bound == 5 && result->makespan == 3);
  gridpath_crowd_plan_free(plan);
}

static void step_a_crowd(const gridpath_grid* grid, const gridpath_options* options) {
  gridpath_unit_traits* traits = make(sizeof *traits);
  gridpath_tick_report* report = make(sizeof *report);
  gridpath_unit_state* state = make(sizeof *state);
  gridpath_crowd* crowd;
  gridpath_unit unit;
  CALL(gridpath_crowd_new(grid, options, NULL, 1, &crowd));
  CALL(gridpath_crowd_add(crowd, (gridpath_cell){0, 2}, traits, &unit));
  CALL(gridpath_crowd_set_goal(crowd, unit, (gridpath_cell){3, 2}));
  for (int tick = 0; tick < 3; ++tick) {
    CALL(gridpath_crowd_step(crowd, UINT64_MAX, report));
    EXPECT(report->moved == 1);
  }
  CALL(gridpath_crowd_state(crowd, unit, state));
  EXPECT(state->at.x == 3 && state->at.y == 2 && state->status == GRIDPATH_UNIT_ARRIVED);
  gridpath_crowd_free(crowd);
}

static void list_the_algorithms(void) {
  const gridpath_algorithm* list;
  size_t count;
  int found = 0;
  CALL(gridpath_algorithms(&list, &count));
  for (size_t number = 0; number < count; ++number) {
    found += strcmp(list[number].name, "hpa") == 0 &&
             (list[number].features & GRIDPATH_FEATURE_UPDATE) != 0;
  }
  EXPECT(found == 1);
}

int main(void) {
  const float costs[3][4] = {{1, 1, 1, 1}, {1, 0, 0, 1}, {1, 1, 1, 1}};
  gridpath_grid* grid = make(sizeof *grid);
  grid->cells = costs;
  grid->type = GRIDPATH_TYPE_FLOAT;
  grid->width = 4;
  grid->height = 3;
  gridpath_options* options = make(sizeof *options);
  options->size = sizeof *options;
  options->algorithm = "astar";
  options->moves = 4;

  find_a_path(grid, options);
  plan_for_two(grid);
  step_a_crowd(grid, options);
  list_the_algorithms();
  expect_filler_untouched();
  return 0;
}
