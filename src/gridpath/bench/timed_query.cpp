#include "gridpath/bench/timed_query.hpp"

#include <algorithm>
#include <cstdint>

#include "gridpath/grid/outcome.hpp"
#include "gridpath/grid/path.hpp"

namespace gridpath {
namespace {

Status search_in_slices(Solver& solver, const QuerySettings& settings, std::uint64_t& slices) {
  Status status = Status::searching;
  for (std::uint64_t left = settings.max_expanded; status == Status::searching; ++slices) {
    status = solver.advance(std::min(settings.slice, left));
    left -= std::min(settings.slice, left);
    if (left == 0) {
      status = solver.stop();
    }
  }
  return status;
}

}  // namespace

TimedAnswer run_timed(Solver& solver, Query query, const QuerySettings& settings) {
  const PathForm form = form_of(settings.output);
  TimedAnswer answer;
  const Nanoseconds began = settings.clock();
  solver.start(query, settings.aim);
  answer.claim.status = search_in_slices(solver, settings, answer.slices);
  if (settings.smooth) {
    solver.smooth();
  }
  if (settings.output != PathOutput::none) {
    answer.path = solver.path(form);
  }
  answer.time = settings.clock() - began;

  answer.path = solver.path(form);  // The checker needs it even if the user does not.
  answer.form = solver.is_any_angle() ? PathForm::any_angle : form;
  answer.claim.cost = solver.cost();
  answer.claim.steps = count_steps(answer.path, answer.form);
  answer.counters = solver.counters();
  return answer;
}

}  // namespace gridpath
