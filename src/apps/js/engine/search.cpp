#include <array>

#include "js/engine/boundary.hpp"

namespace gridpath::js {
namespace {

struct PackageObserver final : SearchObserver {
  void on_reach(Point at, Point parent, double g, double h) override {
    js_on_reach(at.x, at.y, parent.x, parent.y, g, h);
  }
  void on_expand(Point at) override { js_on_expand(at.x, at.y); }
};

/// Returns the numbers that `Search.#found` in search.js reads.
std::array<double, 7> outcome_of(const Search& search, Status status) {
  const Counters counters = search.counters();
  const Point goal = search.goal();
  return {static_cast<double>(status),
          search.cost(),
          static_cast<double>(counters.expanded),
          static_cast<double>(counters.generated),
          static_cast<double>(goal.x),
          static_cast<double>(goal.y),
          search.is_in_plane() ? 1.0 : 0.0};
}

}  // namespace

GRIDPATH_EXPORT gridpath_code search_new(const Pathfinder* finder) {
  return answer([&] { return new Search(*finder); });
}

GRIDPATH_EXPORT void search_free(Search* search) { delete search; }

GRIDPATH_EXPORT gridpath_code search_find(Search* search, int x, int y, int to_x, int to_y) {
  return answer([&] { return outcome_of(*search, search->find({x, y}, {to_x, to_y})); });
}

GRIDPATH_EXPORT gridpath_code search_start(Search* search, int x, int y, const int* goals,
                                           std::size_t goal_count, const int* via,
                                           std::size_t via_count, const int* occupied,
                                           std::size_t occupied_count, int within, bool partial,
                                           double max_expanded, bool leave_blocked,
                                           bool is_observed) {
  return answer([&] {
    static PackageObserver observer;
    Occupancy occupancy;
    for (const Point cell : cells_of(occupied, occupied_count)) {
      occupancy.occupy(cell);
    }
    search->start_nearest({x, y}, cells_of(goals, goal_count),
                          {.partial = partial,
                           .max_expanded = budget_of(max_expanded),
                           .occupancy = occupied_count == 0 ? nullptr : &occupancy,
                           .observer = is_observed ? &observer : nullptr,
                           .within = within,
                           .via = cells_of(via, via_count),
                           .leave_blocked = leave_blocked});
  });
}

GRIDPATH_EXPORT gridpath_code search_advance(Search* search, double budget) {
  return answer([&] { return outcome_of(*search, search->advance(budget_of(budget))); });
}

GRIDPATH_EXPORT gridpath_code search_stop(Search* search) {
  return answer([&] { return outcome_of(*search, search->stop()); });
}

GRIDPATH_EXPORT gridpath_code search_smooth(Search* search, Status status) {
  return answer([&] {
    search->smooth();
    return outcome_of(*search, status);
  });
}

GRIDPATH_EXPORT gridpath_code search_cells(Search* search, bool only_turns) {
  return answer([&] { return std::span(only_turns ? search->turns() : search->path()); });
}

GRIDPATH_EXPORT gridpath_code search_links(Search* search, bool only_turns) {
  return answer([&] { return std::span(only_turns ? search->links_in_turns() : search->links()); });
}

GRIDPATH_EXPORT gridpath_code search_plane_path(Search* search) {
  return answer([&] { return std::span(search->plane_path()); });
}

GRIDPATH_EXPORT gridpath_code search_reason(const Search* search) {
  return answer([&] { return search->reason(); });
}

GRIDPATH_EXPORT gridpath_code search_resolved(const Search* search) {
  return answer([&] { return search->resolved(); });
}

}  // namespace gridpath::js
