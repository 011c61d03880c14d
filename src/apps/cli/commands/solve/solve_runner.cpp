#include "cli/commands/solve/solve_runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "check/checker.hpp"
#include "cli/common/console.hpp"
#include "cli/common/signals.hpp"

namespace gridpath::cli {
namespace {

PrepareOptions with_progress_bar(std::optional<ProgressBar>& bar, PrepareOptions options) {
  options.on_warning = print_warning;
  options.on_progress = [&bar](double fraction) {
    if (bar) {
      bar->show(fraction);
    }
    return true;
  };
  return options;
}

PathView packed(const std::vector<Point>& points, std::vector<PackedPoint>& path) {
  path.resize(points.size());
  std::ranges::transform(points, path.begin(), pack);
  return path;
}

std::vector<Point> in_half_cells(const std::vector<PlanePoint>& path) {
  std::vector<Point> points(path.size());
  std::ranges::transform(path, points.begin(), [](PlanePoint point) {
    return Point{static_cast<int>(2 * point.x), static_cast<int>(2 * point.y)};
  });
  return points;
}

template <class Visit>
void for_each_cell_of(const MapEdit& edit, Visit visit) {
  if (edit.rect) {
    for_each_point(Extent{edit.rect->width, edit.rect->height},
                   [&, corner = edit.rect->corner](Point offset) { visit(corner + offset); });
  }
  std::ranges::for_each(edit.cells, visit);
}

}  // namespace

SolveRunner::SolveRunner(const SolveSettings& settings, const std::string& algorithm,
                         const LoadedMap& map)
    : settings_(&settings),
      algorithm_(describe_algorithm(algorithm, settings.rules)),
      pathfinder_(map.grid.view(), algorithm, settings.rules,
                  with_progress_bar(bar_, settings.preparing)),
      result_template_{.settings = &settings,
                       .cells = map.cells,
                       .extent = map.grid.extent(),
                       .algorithm = algorithm_.label,
                       .resolved = pathfinder_.resolved(),
                       .is_in_plane = algorithm_.promise.in_plane} {}

void SolveRunner::warm_up() {
  bar_.emplace(algorithm_.label);
  result_template_.preparation = search_.prepare(settings_->asking);
  bar_.reset();
}

Nanoseconds SolveRunner::apply(const MapEdit& edit) {
  std::vector<CellCost> changes;
  changes.reserve(edit.cells.size());
  for (const Point cell : edit.cells) {
    changes.push_back({cell, edit.cost});
  }
  const Nanoseconds began = steady_now();
  edit.rect ? pathfinder_.fill(*edit.rect, edit.cost) : pathfinder_.set_costs(changes);
  if (!settings_->asking.occupancy->empty()) {
    search_.prepare(settings_->asking);  // This updates the search's own copy of the map.
  }
  return steady_now() - began;
}

QueryOptions SolveRunner::asking(const Itinerary& itinerary) const {
  QueryOptions options = settings_->asking;
  options.within = itinerary.within;
  options.via = itinerary.via;
  return options;
}

SolveResult SolveRunner::answer(Point start, const Itinerary& itinerary, const Grid& seen) {
  bar_.emplace(algorithm_.label);
  if (const auto preparation = search_.prepare_nearest(start, itinerary.goals, asking(itinerary))) {
    result_template_.preparation = preparation;
  }
  bar_.reset();
  SolveResult result = result_template_;
  result.query = {start, itinerary.goals.front()};
  result.itinerary = itinerary;
  result.itinerary.leaves_wall_of = settings_->asking.leave_blocked ? &seen : nullptr;
  run(result);
  result.query.goal = search_.goal();
  result.resolved = search_.resolved();
  result.reason = search_.blockage();
  const Status status = result.answer.reported.status;
  if (result.cells && is_blocked(status) && !result.reason.starts_with("the goal is taken") &&
      result.reason.find("too near") == std::string::npos) {
    result.reason += ". " + describe_both_readings(*result.cells);
  }
  result.fault = find_fault(result, seen);
  if (result.fault) {
    print_finding("wrong", fmt::format("{}: {}", result.algorithm, *result.fault));
  }
  return result;
}

void SolveRunner::run(SolveResult& result) {
  const QuerySettings& settings = settings_->query;
  std::optional<PluginWatch> watch;
  if (algorithm_.name == "plugin") {
    watch.emplace(algorithm_.label, result.query, settings.timeout);
  }
  const std::uint64_t slice =
      settings_->slice.value_or(settings.timeout == no_timeout ? UINT64_MAX : watched_slice);
  TimedAnswer& answer = result.answer;
  const Nanoseconds began = steady_now();
  search_.start_nearest(result.query.start, result.itinerary.goals, asking(result.itinerary));
  for (answer.reported.status = Status::searching; answer.reported.status == Status::searching;
       ++result.slices) {
    const bool is_late = result.slices > 0 && steady_now() - began > settings.timeout;
    answer.reported.status = is_late ? search_.stop() : search_.advance(slice);
  }
  const PathForm form = form_of(settings.output);
  const auto points = [&]() -> const std::vector<Point>& {
    return form == PathForm::cells ? search_.path() : search_.turns();
  };
  static_cast<void>(points());
  answer.time = steady_now() - began;
  answer.unsmoothed = {answer.reported.status, search_.cost(), search_.steps()};
  if (settings.smooth) {
    smooth(answer);
  }
  answer.reported = {answer.reported.status, search_.cost(), search_.steps()};
  const PathForm on_cells = search_.is_any_angle() ? PathForm::any_angle : form;
  answer.form = search_.is_in_plane() ? PathForm::plane : on_cells;
  answer.path =
      packed(search_.is_in_plane() ? in_half_cells(search_.plane_path()) : points(), path_);
  answer.counters = search_.counters();
  result.links = form == PathForm::cells ? search_.links() : search_.links_in_turns();
  result.blocked_cells = search_.blocked_cells();
  result.directions = settings.output == PathOutput::directions ? search_.directions() : "";
}

/// Smooths the path. The unsmoothed path is kept for the checker, as smoothing could hide a fault.
void SolveRunner::smooth(TimedAnswer& answer) {
  if (!search_.is_any_angle()) {
    answer.unsmoothed_path = packed(search_.path(), unsmoothed_path_);
  }
  const Nanoseconds began = steady_now();
  search_.smooth();
  answer.time += steady_now() - began;
}

Fault SolveRunner::find_fault(const SolveResult& result, const Grid& seen) const {
  const StepRules rules(seen, settings_->rules);
  const ReportedResult& reported = result.answer.reported;
  Fault fault =
      check_answer(rules, result.query.start, result.itinerary, result.answer, settings_->query);
  const bool was_cut_short =
      reported.status == Status::partial ||
      (reported.status == Status::gave_up && settings_->asking.max_expanded != UINT64_MAX);
  if (!fault && settings_->checks_promise && !was_cut_short) {
    fault = check_promise(
        result.answer.unsmoothed, algorithm_.promise,
        reference_for(algorithm_.promise, rules, result.query.start, result.itinerary));
  }
  if (const double most = settings_->fail_above.value_or(wall);
      !fault && has_cost(reported) && exceeds(reported.cost, most)) {
    return fmt::format("the cost {:.10g} is above {:.10g}", reported.cost, most);
  }
  return fault;
}

DrawnSearch SolveRunner::drawn(const SolveResult& result) {
  DrawnSearch search{result.algorithm, result.answer.reported, result.answer.counters};
  search.can_trace =
      algorithm_.has(Feature::trace) && describe_algorithm(result.resolved).has(Feature::trace);
  search.reason = result.reason.empty() && !result.fault ? reason() : result.reason;
  if (is_blocked(search.reported.status) || !std::isfinite(search.reported.cost)) {
    search.reported.cost = 0;
    return search;
  }
  search.path = drawn_path(search_, settings_->rules);
  search.is_in_plane = search_.is_in_plane();
  if (search.can_trace) {
    search.trace = [this, start = result.query.start,
                    itinerary = result.itinerary](SearchObserver& observer) {
      QueryOptions watched = asking(itinerary);
      watched.observer = &observer;
      search_.find_nearest(start, itinerary.goals, watched);
    };
  }
  return search;
}

std::vector<SolveResult> SolveSession::answer(Point start, const Itinerary& itinerary) {
  require_inside(seen.extent(), {start, itinerary.goals.front()});
  uncover_cells();
  const int size = settings->rules.unit_size;
  for (const auto& hold :
       settings->asking.occupancy->barring(settings->asking.unit, {start, size, size})) {
    require_inside(seen.extent(), hold.cell,
                   hold.owner ? "the reserved cell" : "the occupied cell");
    covered_cells.push_back({hold.cell, seen.cost(hold.cell)});
    seen.set_cost(hold.cell, wall);
  }
  std::vector<SolveResult> results;
  results.reserve(runners.size());
  for (SolveRunner& runner : runners) {
    results.push_back(runner.answer(start, itinerary, seen));
  }
  return results;
}

void SolveSession::require_valid(const MapEdit& edit) const {
  if (edit.rect) {
    const auto [corner, width, height] = *edit.rect;
    require_inside(seen.extent(), corner, "the rectangle's top left");
    require_inside(seen.extent(), corner + Point{std::max(width - 1, 0), std::max(height - 1, 0)},
                   "the rectangle's bottom right");
  }
  for (const Point cell : edit.cells) {
    require_inside(seen.extent(), cell, "the cell");
  }
  for (const SolveRunner& runner : runners) {
    runner.pathfinder().check_fill(edit.rect.value_or(CellRect{{}, 0, 0}), edit.cost);
    for (const Point cell : edit.cells) {
      runner.pathfinder().check_fill({cell}, edit.cost);
    }
  }
}

SolveSession::EditResult SolveSession::apply(const MapEdit& edit) {
  EditResult result;
  for (SolveRunner& runner : runners) {
    result.time += runner.apply(edit);
  }
  uncover_cells();
  for_each_cell_of(edit, [&](Point cell) {
    result.changed += seen.cost(cell) == edit.cost ? 0 : 1;
    seen.set_cost(cell, edit.cost);
  });
  return result;
}

void SolveSession::uncover_cells() {
  for (; !covered_cells.empty(); covered_cells.pop_back()) {
    seen.set_cost(covered_cells.back().cell, covered_cells.back().cost);
  }
}

Grid SolveSession::bare_map() const {
  Grid map = seen;
  // Costs are restored newest first: a cell saved twice was already a wall the second time.
  std::for_each(covered_cells.rbegin(), covered_cells.rend(),
                [&](const CellCost& was) { map.set_cost(was.cell, was.cost); });
  return map;
}

}  // namespace gridpath::cli
