#include "cli/solver_set.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <optional>
#include <utility>

#include "cli/console.hpp"
#include "cli/progress_bar.hpp"
#include "gridpath/algorithms/algorithm.hpp"
#include "gridpath/check/checker.hpp"
#include "gridpath/check/step_rules.hpp"
#include "gridpath/grid/extent.hpp"
#include "gridpath/grid/outcome.hpp"
#include "gridpath/grid/path.hpp"
#include "gridpath/search/observer.hpp"
#include "gridpath/support/clock.hpp"
#include "gridpath/support/error.hpp"

namespace gridpath::cli {

SolverSet::SolverSet(const SolveSettings& settings, std::span<const Choice> choices, LoadedMap map)
    : settings_(&settings), choices_(choices), grid_(std::move(map.grid)) {
  settings.occupancy.require_within(grid_.extent());
  for (const Choice& choice : choices) {
    if (const std::optional<std::string> refusal = choice.refusal(grid_)) {
      throw Error(*refusal);
    }
    results_.push_back({.map = settings.map_name,
                        .cells = map.cells,
                        .rules = settings.rules,
                        .algorithm = choice.label(),
                        .resolved = choice.resolved(grid_),
                        .settings = settings.query});
  }
}

std::span<SolveResult> SolverSet::answer(Query query) {
  require_inside(grid_.extent(), query);  // Before an index is built in vain.
  const Nanoseconds began = steady_now();
  const Area own = square_at(query.start, settings_->rules.unit_size);
  const std::optional<std::string> objection =
      settings_->occupancy.objection(own, square_at(query.goal, settings_->rules.unit_size));
  const bool is_refused = objection && settings_->query.aim == Aim::goal &&
                          StepRules(grid_, settings_->rules).fits(query.start);
  const TimedAnswer refused{.claim = {Status::goal_blocked}, .time = steady_now() - began};
  if (!is_refused) {
    prepare_for(own);
  }
  for (std::size_t number = 0; number < results_.size(); ++number) {
    SolveResult& result = results_[number];
    result.query = query;
    result.answer = refused;
    result.fault.reset();
    if (!is_refused) {
      ask(*entries_[number].solver, result);
    }
    const bool is_why = objection && result.answer.claim.status != Status::start_blocked;
    result.reason = is_why ? "the goal is taken: " + *objection : explain_blocked_end(result);
  }
  return results_;
}

std::vector<DrawnSearch> SolverSet::drawn_searches() const {
  std::vector<DrawnSearch> searches;
  for (std::size_t number = 0; number < results_.size(); ++number) {
    const SolveResult& result = results_[number];
    DrawnSearch& search = searches.emplace_back(
        DrawnSearch{result.algorithm, result.answer.claim, result.answer.counters});
    if (is_blocked(result.answer.claim.status)) {
      continue;
    }
    Solver* const solver = entries_[number].solver.get();
    const PathView turns = solver->path(PathForm::turns);
    search.path.assign(turns.begin(), turns.end());
    if (choices_[number].has(Feature::trace)) {
      search.trace = [solver, &result](SearchObserver& observer) {
        solver->observe(&observer);
        static_cast<void>(run_timed(*solver, result.query, result.settings));
        solver->observe(nullptr);
      };
    }
  }
  return searches;
}

void SolverSet::ask(Solver& solver, SolveResult& result) const {
  result.answer = run_timed(solver, result.query, settings_->query);
  result.fault = check_path({grid_, settings_->rules}, result.query, result.answer.claim,
                            result.answer.path, result.answer.form);
  if (result.fault) {
    print_finding("wrong", fmt::format("{}: {}", result.algorithm, *result.fault));
  }
}

void SolverSet::wall_off(const std::vector<Point>& cells) {
  for (; !barred_.empty(); barred_.pop_back(), hidden_costs_.pop_back()) {
    grid_.set_cost(barred_.back(), hidden_costs_.back());
  }
  for (const Point cell : cells) {
    barred_.push_back(cell);
    hidden_costs_.push_back(grid_.cost(cell));
    grid_.set_cost(cell, wall);
  }
}

void SolverSet::prepare_for(Area own) {
  const std::vector<Point> barred = settings_->occupancy.barred_cells(own);
  if (entries_.size() == choices_.size() && barred == barred_) {
    return;
  }
  wall_off(barred);
  entries_.clear();
  for (const Choice& choice : choices_) {
    ProgressBar bar(choice.label());
    const Nanoseconds began = steady_now();
    Prepared prepared =
        choice.prepare(grid_, {.cache = settings_->cache,
                               .on_progress = [&](double fraction) { bar.show(fraction); },
                               .on_warning = print_warning});
    results_[entries_.size()].prepare_ns = steady_now() - began;
    results_[entries_.size()].cached = prepared.cached;
    entries_.emplace_back(std::move(prepared.index));
  }
}

}  // namespace gridpath::cli
