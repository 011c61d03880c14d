#include "bench/timed_query.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "check/checker.hpp"
#include "grid/outcome.hpp"
#include "grid/path.hpp"

namespace gridpath {
namespace {

Status search_until_timeout(Solver& solver, const QuerySettings& settings, Nanoseconds began) {
  const std::uint64_t slice = settings.timeout == no_timeout ? Solver::unlimited : watched_slice;
  Status status = solver.advance(slice);
  while (status == Status::searching) {
    status = settings.clock() - began > settings.timeout ? solver.stop() : solver.advance(slice);
  }
  return status;
}

/// Smooths the solver's path, and keeps the original in `answer`, as smoothing could hide a fault.
/// The start time `began` is moved on, so that counting the original's steps is not timed.
void smooth(Solver& solver, Clock clock, Nanoseconds& began, TimedAnswer& answer) {
  if (!solver.is_any_angle()) {
    answer.unsmoothed_path = solver.path(PathForm::cells);
    const Nanoseconds paused = clock();
    answer.unsmoothed = {answer.reported.status, solver.cost(),
                         count_steps(answer.unsmoothed_path)};
    began += clock() - paused;
  }
  if (!std::isnan(answer.unsmoothed.cost)) {
    solver.smooth();
  }
}

}  // namespace

TimedAnswer run_timed(Solver& solver, Query query, const QuerySettings& settings) {
  const PathForm form = form_of(settings.output);
  TimedAnswer answer;
  Nanoseconds began = settings.clock();
  solver.start(query);
  answer.reported.status = search_until_timeout(solver, settings, began);
  if (settings.smooth) {
    smooth(solver, settings.clock, began, answer);
  }
  if (settings.output != PathOutput::none) {
    answer.path = solver.path(form);
  }
  answer.time = settings.clock() - began;

  answer.path = solver.path(form);  // The checker needs the path even if the user does not.
  answer.form = solver.form_given(form);
  answer.reported.cost = solver.cost();
  answer.reported.steps = count_steps(answer.path, answer.form);
  answer.counters = solver.counters();
  if (answer.unsmoothed_path.empty()) {
    answer.unsmoothed = answer.reported;
  }
  return answer;
}

Fault check_answer(const StepRules& rules, Query query, const TimedAnswer& answer,
                   const QuerySettings& settings) {
  return check_answer(rules, query.start, {.goals = {query.goal}}, answer, settings);
}

Fault check_answer(const StepRules& rules, Point start, const Itinerary& itinerary,
                   const TimedAnswer& answer, const QuerySettings& settings) {
  if (answer.time > settings.timeout) {
    return describe_timeout(settings.timeout);
  }
  if (!answer.unsmoothed_path.empty()) {
    if (Fault fault = check_path(rules, start, itinerary, answer.unsmoothed, answer.unsmoothed_path,
                                 PathForm::cells)) {
      return fault;
    }
    if (exceeds(answer.reported.cost, answer.unsmoothed.cost)) {
      return "smoothing made the path dearer";
    }
  }
  return check_path(rules, start, itinerary, answer.reported, answer.path, answer.form);
}

std::string describe_timeout(Nanoseconds timeout) {
  return fmt::format("there was no answer within the timeout of {:g} s",
                     static_cast<double>(timeout) / 1e9);
}

std::uint64_t hash_path(PathView path, PathForm form, Path& scratch) {
  keep_turns(path, scratch);
  const PathView turns = is_of_segments(form) ? path : scratch.view();
  return XXH3_64bits(turns.data(), turns.size_bytes());
}

}  // namespace gridpath
