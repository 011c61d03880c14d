#include <gridpath.h>
#include <stdio.h>
#include <stdlib.h>

static void check(gridpath_code code) {
  if (code != GRIDPATH_OK) {
    fprintf(stderr, "%s\n", gridpath_last_error());
    exit(1);
  }
}

int main(void) {
  const float costs[3][4] = {{1, 1, 1, 1}, {1, 0, 9, 1}, {1, 1, 1, 1}}; /* 0 is a wall. */
  const gridpath_grid grid = {.cells = costs, .type = GRIDPATH_TYPE_FLOAT, .width = 4, .height = 3};
  const gridpath_options options = {.size = sizeof options, .algorithm = "astar", .moves = 4};
  gridpath_finder* finder;
  gridpath_search* search;
  check(gridpath_finder_new(&grid, &options, &finder));
  check(gridpath_search_new(finder, &search));
  check(gridpath_finder_fill(finder, (gridpath_rect){1, 0, 2, 1}, 0));

  gridpath_result result;
  const gridpath_cell* turns;
  size_t count;
  check(gridpath_search_find(search, (gridpath_cell){0, 1}, (gridpath_cell){3, 1}, NULL, &result));
  check(gridpath_search_turns(search, &turns, &count));
  printf("cost %g:", result.cost);
  for (size_t turn = 0; turn < count; ++turn) {
    printf(" %d,%d", turns[turn].x, turns[turn].y);
  }
  printf("\n");

  gridpath_search_free(search);
  gridpath_finder_free(finder);
  return 0;
}
