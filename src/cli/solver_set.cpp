#include "cli/solver_set.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>

#include "cli/console.hpp"
#include "cli/plugin_watch.hpp"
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
  const std::optional<Status> blocked = refusal(query, objection.has_value());
  const bool is_refused = blocked.has_value();
  const TimedAnswer refused{.claim = {blocked.value_or(Status{})}, .time = steady_now() - began};
  if (!is_refused) {
    prepare_for(own);
  }
  for (std::size_t number = 0; number < results_.size(); ++number) {
    SolveResult& result = results_[number];
    result.query = query;
    result.answer = refused;
    result.fault.reset();
    if (!is_refused) {
      ask(choices_[number], *entries_[number].solver, result);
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
    if (is_blocked(result.answer.claim.status) || !std::isfinite(result.answer.claim.cost)) {
      search.claim.cost = 0;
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

/// An end that is blocked is not worth the wait for an index.
std::optional<Status> SolverSet::refusal(Query query, bool is_goal_taken) const {
  const StepRules rules(grid_, settings_->rules);
  const bool is_prepared = !entries_.empty();
  if (!rules.fits(query.start)) {
    return is_prepared ? std::nullopt : std::optional(Status::start_blocked);
  }
  const bool is_blocked = is_goal_taken || (!is_prepared && !rules.fits(query.goal));
  return is_blocked && settings_->query.aim == Aim::goal ? std::optional(Status::goal_blocked)
                                                         : std::nullopt;
}

void SolverSet::ask(const Choice& choice, Solver& solver, SolveResult& result) const {
  std::optional<PluginWatch> watch;
  if (choice.is_foreign()) {
    watch.emplace(choice.label(), result.query, settings_->query.timeout);
  }
  result.answer = run_timed(solver, result.query, settings_->query);
  watch.reset();
  result.fault = find_fault(choice.promise(), result);
  if (result.fault) {
    print_finding("wrong", fmt::format("{}: {}", result.algorithm, *result.fault));
  }
}

Fault SolverSet::find_fault(const Promise& promise, const SolveResult& result) const {
  const StepRules rules(grid_, settings_->rules);
  const Claim& claim = result.answer.claim;
  Fault fault = check_answer(rules, result.query, result.answer, settings_->query);
  const bool was_cut_short =
      claim.status == Status::partial ||
      (claim.status == Status::gave_up && settings_->query.max_expanded != Solver::unlimited);
  if (!fault && settings_->checks_promise && !was_cut_short) {
    const bool count_steps = promise.quality == Quality::fewest_steps;
    fault = check_promise(result.answer.promised, promise,
                          compute_truth(rules, result.query, count_steps));
  }
  if (const double most = settings_->fail_above.value_or(wall);
      !fault && has_cost(claim) && claim.cost > most) {
    return fmt::format("the cost {:.10g} is above {:.10g}", claim.cost, most);
  }
  return fault;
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
