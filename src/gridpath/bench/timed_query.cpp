#include "gridpath/bench/timed_query.hpp"

namespace gridpath {

TimedAnswer run_timed(Solver& solver, Query query, const QuerySettings& settings) {
  const PathForm form = form_of(settings.output);
  TimedAnswer answer;

  const Nanoseconds began = settings.clock();
  solver.start(query);
  do {
    answer.claim.status = solver.advance(settings.slice);
    ++answer.slices;
  } while (answer.claim.status == Status::searching);
  if (settings.output != PathOutput::none) {
    answer.path = solver.path(form);
  }
  answer.time = settings.clock() - began;

  answer.path = solver.path(form);  // The checker needs it even if the user does not.
  answer.claim.cost = solver.cost();
  answer.claim.steps = count_steps(answer.path);
  answer.counters = solver.counters();
  return answer;
}

}  // namespace gridpath
