#include <algorithm>
#include <utility>
#include <vector>

#include "c/boundary.hpp"

using namespace gridpath;
using namespace gridpath::c;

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
  return {.workers = workers_of(known), .should_stop = stopper_of(known)};
}

}  // namespace

gridpath_code gridpath_batch_new(const gridpath_finder* finder, gridpath_batch** made) {
  return guarded([&] {
    given(made) = nullptr;
    *made = new gridpath_batch(given(finder));
  });
}

void gridpath_batch_free(gridpath_batch* batch) { delete batch; }

gridpath_code gridpath_batch_costs(gridpath_batch* batch, const gridpath_cell* from,
                                   const gridpath_cell* to, size_t count,
                                   const gridpath_batch_options* options, double* costs) {
  return guarded([&] {
    const std::span<double> places = given(costs, count);
    std::ranges::copy(given(batch).costs(points_of(from, count), points_of(to, count),
                                         batch_options_from(options)),
                      places.begin());
  });
}

gridpath_code gridpath_batch_find(gridpath_batch* batch, const gridpath_cell* from,
                                  const gridpath_cell* to, size_t count,
                                  const gridpath_batch_options* options, gridpath_result* results) {
  return guarded([&] {
    const std::span<gridpath_result> places = given(results, count);
    std::vector<gridpath_batch::Answer> answers(count);
    const auto take = [&](std::size_t query, Status status, Search& search) {
      answers[query] = {result_of(search, status), search.path(), search.plane_path()};
    };
    given(batch).find_each(points_of(from, count), points_of(to, count), take,
                           batch_options_from(options));
    std::ranges::transform(answers, places.begin(), &gridpath_batch::Answer::result);
    batch->answers = std::move(answers);
  });
}

gridpath_code gridpath_batch_path(const gridpath_batch* batch, size_t query,
                                  const gridpath_cell** cells, size_t* count) {
  return guarded([&] { hand_over(given(batch).answer_to(query).path, cells, count); });
}

gridpath_code gridpath_batch_plane_path(const gridpath_batch* batch, size_t query,
                                        const gridpath_point** points, size_t* count) {
  return guarded([&] { hand_over(given(batch).answer_to(query).plane_path, points, count); });
}
