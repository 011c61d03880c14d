#include <string>
#include <utility>
#include <vector>

#include "c/boundary.hpp"

using namespace gridpath;
using namespace gridpath::c;

static_assert(static_cast<int>(Status::searching) == GRIDPATH_STATUS_SEARCHING);

gridpath_result gridpath::c::result_of(const Search& search, Status status) {
  return {static_cast<int32_t>(status),
          search.is_any_angle() ? 1 : 0,
          search.cost(),
          search.steps(),
          search.expanded(),
          search.counters().generated,
          cell_of(search.goal())};
}

// NOLINTNEXTLINE(readability-identifier-naming): the C header names it.
struct gridpath_search final : Search, SearchObserver {
  using Search::Search;

  void on_reach(Point at, Point parent, double g, double h) override {
    if (options.on_reach != nullptr) {
      options.on_reach(options.user, {at.x, at.y}, {parent.x, parent.y}, g, h);
    }
  }

  void on_expand(Point at) override {
    if (options.on_expand != nullptr) {
      options.on_expand(options.user, {at.x, at.y});
    }
  }

  QueryOptions asking(const gridpath_query_options& next) {
    return {.partial = next.partial != 0,
            .max_expanded = next.max_expanded == 0 ? UINT64_MAX : next.max_expanded,
            .occupancy = next.occupancy,
            .unit = next.unit == nullptr ? "" : next.unit,
            .observer = next.on_reach != nullptr || next.on_expand != nullptr ? this : nullptr,
            .within = next.within,
            .via = points_of(next.via, next.via_count)};
  }

  void begin(gridpath_cell from, gridpath_cell to, const gridpath_query_options& next) {
    const gridpath_query_options before = std::exchange(options, next);
    try {
      goals.assign(1, point_of(to));
      std::ranges::copy(points_of(next.more_goals, next.more_goal_count),
                        std::back_inserter(goals));
      start_nearest(point_of(from), goals, asking(next));
    } catch (...) {
      options = before;
      throw;
    }
    status = Status::searching;
  }

  gridpath_result result(Status now) {
    status = now;
    return result_of(*this, status);
  }

  gridpath_query_options options{};
  Status status = Status::no_path;
  std::vector<Point> goals;
  std::string text;
};

namespace {

gridpath_code tell(gridpath_search* search, const char** text, std::string (Search::*ask)() const) {
  return guarded([&] {
    const std::string answer = (given(search).*ask)();
    given(text) = (search->text = answer).c_str();
  });
}

/// The result's place is checked before the search is changed.
template <class Step>
gridpath_code report(gridpath_search* search, gridpath_result* result, Step step) {
  return guarded([&] {
    gridpath_result& place = given(result);
    const Status status = step(given(search));
    place = search->result(status);
  });
}

}  // namespace

gridpath_code gridpath_occupancy_new(gridpath_occupancy** made) {
  return guarded([&] {
    given(made) = nullptr;
    *made = new gridpath_occupancy;
  });
}

void gridpath_occupancy_free(gridpath_occupancy* occupancy) { delete occupancy; }

gridpath_code gridpath_occupancy_add(gridpath_occupancy* occupancy, gridpath_cell cell,
                                     const char* owner) {
  return guarded([&] {
    owner == nullptr ? given(occupancy).occupy(point_of(cell))
                     : given(occupancy).reserve(point_of(cell), owner);
  });
}

gridpath_code gridpath_occupancy_clear(gridpath_occupancy* occupancy) {
  return guarded([&] { given(occupancy).clear(); });
}

gridpath_code gridpath_search_new(const gridpath_finder* finder, gridpath_search** made) {
  return guarded([&] {
    given(made) = nullptr;
    *made = new gridpath_search(given(finder));
  });
}

void gridpath_search_free(gridpath_search* search) { delete search; }

gridpath_code gridpath_search_prepare(gridpath_search* search,
                                      const gridpath_query_options* options) {
  return guarded([&] {
    const QueryOptions asking = given(search).asking(options_from(options));
    search->prepare(asking);
    search->status = Status::no_path;
  });
}

gridpath_code gridpath_search_find(gridpath_search* search, gridpath_cell from, gridpath_cell to,
                                   const gridpath_query_options* options, gridpath_result* result) {
  return report(search, result, [&](gridpath_search& own) {
    own.begin(from, to, options_from(options));
    return own.advance(UINT64_MAX);
  });
}

gridpath_code gridpath_search_start(gridpath_search* search, gridpath_cell from, gridpath_cell to,
                                    const gridpath_query_options* options) {
  return guarded([&] { given(search).begin(from, to, options_from(options)); });
}

gridpath_code gridpath_search_advance(gridpath_search* search, uint64_t budget,
                                      gridpath_result* result) {
  return report(search, result, [budget](Search& own) { return own.advance(budget); });
}

gridpath_code gridpath_search_stop(gridpath_search* search, gridpath_result* result) {
  return report(search, result, [](Search& own) { return own.stop(); });
}

gridpath_code gridpath_search_smooth(gridpath_search* search, gridpath_result* result) {
  return report(search, result, [](gridpath_search& own) {
    own.smooth();
    return own.status;
  });
}

gridpath_code gridpath_search_path(gridpath_search* search, const gridpath_cell** cells,
                                   size_t* count) {
  return guarded([&] { hand_over(given(search).path(), cells, count); });
}

gridpath_code gridpath_search_turns(gridpath_search* search, const gridpath_cell** cells,
                                    size_t* count) {
  return guarded([&] { hand_over(given(search).turns(), cells, count); });
}

gridpath_code gridpath_search_plane_path(gridpath_search* search, const gridpath_point** points,
                                         size_t* count) {
  return guarded([&] { hand_over(given(search).plane_path(), points, count); });
}

gridpath_code gridpath_search_directions(gridpath_search* search, const char** text) {
  return tell(search, text, &Search::directions);
}

gridpath_code gridpath_search_reason(gridpath_search* search, const char** text) {
  return tell(search, text, &Search::reason);
}

gridpath_code gridpath_search_blockage(gridpath_search* search, const char** text) {
  return tell(search, text, &Search::blockage);
}
