#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "c/boundary.hpp"

using namespace gridpath;
using namespace gridpath::c;

static_assert(static_cast<int>(Status::searching) == GRIDPATH_STATUS_SEARCHING);

namespace {

gridpath_result result_of(const Search& search, Status status) {
  return {static_cast<int32_t>(status),
          search.is_any_angle() ? 1 : 0,
          search.cost(),
          search.steps(),
          search.expanded(),
          search.counters().generated,
          cell_of(search.goal())};
}

}  // namespace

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

  QueryOptions query_options_from(const gridpath_query_options& next) {
    return {.partial = next.partial != 0,
            .max_expanded = next.max_expanded == 0 ? UINT64_MAX : next.max_expanded,
            .occupancy = next.occupancy,
            .unit = next.unit == nullptr ? "" : next.unit,
            .observer = next.on_reach != nullptr || next.on_expand != nullptr ? this : nullptr,
            .within = next.within,
            .via = points_of(next.via, next.via_count),
            .leave_blocked = next.leave_blocked != 0};
  }

  void begin(gridpath_cell from, gridpath_cell to, const gridpath_query_options& next) {
    const gridpath_query_options before = std::exchange(options, next);
    try {
      goals.assign(1, point_of(to));
      std::ranges::copy(points_of(next.more_goals, next.more_goal_count),
                        std::back_inserter(goals));
      start_nearest(point_of(from), goals, query_options_from(next));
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

// NOLINTNEXTLINE(readability-identifier-naming): the C header names it.
struct gridpath_batch : Batch {
  using Batch::Batch;

  struct Answer {
    gridpath_result result;
    std::vector<Point> path;
    std::vector<PlanePoint> plane_path;
  };

  [[nodiscard]] const Answer& answer_to(std::size_t query) const {
    if (query >= answers.size()) {
      throw Error("the batch has no answer to query " + std::to_string(query) +
                  "; the last call of gridpath_batch_find had " + std::to_string(answers.size()));
    }
    return answers[query];
  }

  std::vector<Answer> answers;
};

namespace {

Batch::Options batch_options_from(const gridpath_batch_options* options) {
  const gridpath_batch_options known = options_from(options);
  return {.workers = workers_of(known), .should_stop = should_stop_of(known)};
}

gridpath_code write_text(gridpath_search* search, const char** text,
                         std::string (Search::*getter)() const) {
  return guarded([&] {
    const std::string answer = (non_null(search).*getter)();
    non_null(text) = (search->text = answer).c_str();
  });
}

/// Runs `step` on the search and writes the result. A null `result` fails before anything changes.
template <class Step>
gridpath_code write_result(gridpath_search* search, gridpath_result* result, Step step) {
  return guarded([&] {
    gridpath_result& place = non_null(result);
    const Status status = step(non_null(search));
    place = search->result(status);
  });
}

}  // namespace

gridpath_code gridpath_occupancy_new(gridpath_occupancy** made) {
  return create(made, [&] { return new gridpath_occupancy; });
}

void gridpath_occupancy_free(gridpath_occupancy* occupancy) { delete occupancy; }

gridpath_code gridpath_occupancy_add(gridpath_occupancy* occupancy, gridpath_cell cell,
                                     const char* owner) {
  return guarded([&] {
    owner == nullptr ? non_null(occupancy).occupy(point_of(cell))
                     : non_null(occupancy).reserve(point_of(cell), owner);
  });
}

gridpath_code gridpath_occupancy_clear(gridpath_occupancy* occupancy) {
  return guarded([&] { non_null(occupancy).clear(); });
}

gridpath_code gridpath_search_new(const gridpath_finder* finder, gridpath_search** made) {
  return create(made, [&] { return new gridpath_search(non_null(finder)); });
}

void gridpath_search_free(gridpath_search* search) { delete search; }

gridpath_code gridpath_search_prepare(gridpath_search* search,
                                      const gridpath_query_options* options) {
  return guarded([&] {
    const QueryOptions query_options = non_null(search).query_options_from(options_from(options));
    search->prepare(query_options);
    search->status = Status::no_path;
  });
}

gridpath_code gridpath_search_find(gridpath_search* search, gridpath_cell from, gridpath_cell to,
                                   const gridpath_query_options* options, gridpath_result* result) {
  return write_result(search, result, [&](gridpath_search& own) {
    own.begin(from, to, options_from(options));
    return own.advance(UINT64_MAX);
  });
}

gridpath_code gridpath_search_start(gridpath_search* search, gridpath_cell from, gridpath_cell to,
                                    const gridpath_query_options* options) {
  return guarded([&] { non_null(search).begin(from, to, options_from(options)); });
}

gridpath_code gridpath_search_advance(gridpath_search* search, uint64_t budget,
                                      gridpath_result* result) {
  return write_result(search, result, [budget](Search& own) { return own.advance(budget); });
}

gridpath_code gridpath_search_stop(gridpath_search* search, gridpath_result* result) {
  return write_result(search, result, [](Search& own) { return own.stop(); });
}

gridpath_code gridpath_search_smooth(gridpath_search* search, gridpath_result* result) {
  return write_result(search, result, [](gridpath_search& own) {
    own.smooth();
    return own.status;
  });
}

gridpath_code gridpath_search_path(gridpath_search* search, const gridpath_cell** cells,
                                   size_t* count) {
  return guarded([&] { write_array(non_null(search).path(), cells, count); });
}

gridpath_code gridpath_search_turns(gridpath_search* search, const gridpath_cell** cells,
                                    size_t* count) {
  return guarded([&] { write_array(non_null(search).turns(), cells, count); });
}

gridpath_code gridpath_search_links(gridpath_search* search, const size_t** places, size_t* count) {
  return guarded([&] {
    non_null(places) = non_null(search).links().data();
    non_null(count) = search->links().size();
  });
}

gridpath_code gridpath_search_plane_path(gridpath_search* search, const gridpath_point** points,
                                         size_t* count) {
  return guarded([&] { write_array(non_null(search).plane_path(), points, count); });
}

gridpath_code gridpath_search_directions(gridpath_search* search, const char** text) {
  return write_text(search, text, &Search::directions);
}

gridpath_code gridpath_search_reason(gridpath_search* search, const char** text) {
  return write_text(search, text, &Search::reason);
}

gridpath_code gridpath_search_blockage(gridpath_search* search, const char** text) {
  return write_text(search, text, &Search::blockage);
}

gridpath_code gridpath_batch_new(const gridpath_finder* finder, gridpath_batch** made) {
  return create(made, [&] { return new gridpath_batch(non_null(finder)); });
}

void gridpath_batch_free(gridpath_batch* batch) { delete batch; }

gridpath_code gridpath_batch_costs(gridpath_batch* batch, const gridpath_cell* from,
                                   const gridpath_cell* to, size_t count,
                                   const gridpath_batch_options* options, double* costs) {
  return guarded([&] {
    const std::span<double> places = non_null(costs, count);
    std::ranges::copy(non_null(batch).costs(points_of(from, count), points_of(to, count),
                                            batch_options_from(options)),
                      places.begin());
  });
}

gridpath_code gridpath_batch_find(gridpath_batch* batch, const gridpath_cell* from,
                                  const gridpath_cell* to, size_t count,
                                  const gridpath_batch_options* options, gridpath_result* results) {
  return guarded([&] {
    const std::span<gridpath_result> places = non_null(results, count);
    std::vector<gridpath_batch::Answer> answers(count);
    const auto take = [&](std::size_t query, Status status, Search& search) {
      answers[query] = {result_of(search, status), search.path(), search.plane_path()};
    };
    non_null(batch).find_each(points_of(from, count), points_of(to, count), take,
                              batch_options_from(options));
    std::ranges::transform(answers, places.begin(), &gridpath_batch::Answer::result);
    batch->answers = std::move(answers);
  });
}

gridpath_code gridpath_batch_path(const gridpath_batch* batch, size_t query,
                                  const gridpath_cell** cells, size_t* count) {
  return guarded([&] { write_array(non_null(batch).answer_to(query).path, cells, count); });
}

gridpath_code gridpath_batch_plane_path(const gridpath_batch* batch, size_t query,
                                        const gridpath_point** points, size_t* count) {
  return guarded([&] { write_array(non_null(batch).answer_to(query).plane_path, points, count); });
}
