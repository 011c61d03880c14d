#include "js/engine/boundary.hpp"

namespace gridpath::js {

/// `index_size` is 0 unless the index is to be loaded.
GRIDPATH_EXPORT gridpath_code finder_new(const GivenRules* given, const void* costs, std::size_t,
                                         int cell_bytes, int width, int height,
                                         const char* algorithm, std::size_t letters,
                                         const std::byte* index, std::size_t index_size,
                                         std::size_t expected_queries, bool reports_progress) {
  return answer([&] {
    PrepareOptions options{.spell = spell_as_option, .expected_queries = expected_queries};
    if (index_size > 0) {
      options.index = std::span(index, index_size);
    }
    if (reports_progress) {
      options.on_progress = js_on_progress;
    }
    return new Pathfinder(view_of(costs, cell_bytes, width, height), {algorithm, letters},
                          given->rules, options);
  });
}

GRIDPATH_EXPORT void finder_free(Pathfinder* finder) { delete finder; }

GRIDPATH_EXPORT gridpath_code finder_resolved(const Pathfinder* finder) {
  return answer([&] { return finder->resolved(); });
}

GRIDPATH_EXPORT gridpath_code finder_warnings(const Pathfinder* finder) {
  return answer([&] {
    std::string lines;
    for (const std::string& warning : finder->warnings()) {
      lines += warning + "\n";
    }
    return lines;
  });
}

GRIDPATH_EXPORT gridpath_code finder_save_index(const Pathfinder* finder) {
  return answer([&] { return finder->save_index(); });
}

GRIDPATH_EXPORT gridpath_code finder_cost(const Pathfinder* finder, int x, int y) {
  return answer([&] { return finder->cost({x, y}); });
}

GRIDPATH_EXPORT gridpath_code finder_has_room(const Pathfinder* finder, int x, int y) {
  return answer([&] { return finder->has_room({x, y}); });
}

GRIDPATH_EXPORT gridpath_code finder_set_costs(Pathfinder* finder, const int* cells,
                                               std::size_t count, const double* costs,
                                               std::size_t) {
  return answer([&] {
    std::vector<CellCost> changes;
    for (const Point cell : cells_of(cells, count)) {
      changes.push_back({cell, c::cost_from(costs[changes.size()])});
    }
    finder->set_costs(changes);
  });
}

GRIDPATH_EXPORT gridpath_code finder_fill(Pathfinder* finder, int x, int y, int width, int height,
                                          double cost) {
  return answer([&] { finder->fill({{x, y}, width, height}, c::cost_from(cost)); });
}

GRIDPATH_EXPORT gridpath_code finder_set_links(Pathfinder* finder, const double* links,
                                               std::size_t count) {
  return answer([&] { finder->set_links(links_of(links, count)); });
}

GRIDPATH_EXPORT gridpath_code finder_remove_link(Pathfinder* finder, int x, int y, int to_x,
                                                 int to_y, bool both) {
  return answer([&] { finder->remove_link({x, y}, {to_x, to_y}, both); });
}

GRIDPATH_EXPORT gridpath_code finder_connected(const Pathfinder* finder, int x, int y, int to_x,
                                               int to_y) {
  return answer([&] { return finder->connected({x, y}, {to_x, to_y}); });
}

GRIDPATH_EXPORT gridpath_code finder_would_block(const Pathfinder* finder, const int* walls,
                                                 std::size_t count, int x, int y, int to_x,
                                                 int to_y) {
  return answer([&] { return finder->would_block(cells_of(walls, count), {x, y}, {to_x, to_y}); });
}

/// `start` holds no cell, or the one from which a path must lead to the result.
GRIDPATH_EXPORT gridpath_code finder_nearest_free(const Pathfinder* finder, int x, int y,
                                                  const int* start, std::size_t count) {
  return answer([&] {
    return list_of(finder->nearest_free(
        {x, y}, count == 0 ? std::nullopt : std::optional(cells_of(start, count).front())));
  });
}

GRIDPATH_EXPORT gridpath_code finder_first_wall(const Pathfinder* finder, int x, int y, int to_x,
                                                int to_y) {
  return answer([&] { return list_of(finder->first_wall({x, y}, {to_x, to_y})); });
}

GRIDPATH_EXPORT gridpath_code finder_matrix(const Pathfinder* finder, const int* from,
                                            std::size_t from_count, const int* to,
                                            std::size_t to_count) {
  return answer([&] { return finder->matrix(cells_of(from, from_count), cells_of(to, to_count)); });
}

}  // namespace gridpath::js
