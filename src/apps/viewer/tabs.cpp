#include "viewer/tabs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "draw/viewer_page.hpp"
#include "formats/common/rule_text.hpp"
#include "report/table.hpp"
#include "support/clock.hpp"
#include "viewer/live_page.hpp"

namespace gridpath::cli {
namespace {

/// A search checks for a cancel after this many expansions, which take a few milliseconds.
constexpr std::uint64_t expansions_per_slice = 1 << 16;

/// Watching a search with this makes "auto" run one whose steps can be played afterwards.
struct IdleObserver final : SearchObserver {
  void on_reach(Point, Point, double, double) override {}
  void on_expand(Point) override {}
};

Status run_search(Search& search, const PageRequest& request, const std::string& algorithm,
                  SharedProgress& progress) {
  static IdleObserver idle;
  progress.report(algorithm);
  const bool is_watched = request.wants_events && algorithm == "auto";
  search.start_nearest(request.start, request.goals, {.observer = is_watched ? &idle : nullptr});
  Status status = Status::searching;
  while ((status = search.advance(expansions_per_slice)) == Status::searching) {
    progress.report(algorithm);
  }
  return status;
}

DrawnSearch as_drawn(Search& search, Status status, const AlgorithmInfo& algorithm,
                     const PageRequest& request) {
  const bool is_named = algorithm.label != "auto";
  return {.label = is_named ? algorithm.label : fmt::format("auto ({})", search.resolved()),
          .reported = {status, search.cost(), search.steps()},
          .counters = search.counters(),
          .path = drawn_path(search, request.rules),
          .is_in_plane = search.is_in_plane(),
          .can_trace = algorithm.has(Feature::trace),
          // Explaining a failure in full may scan the map, so a mouse drag checks only the ends.
          .reason = request.wants_events ? search.reason() : search.blockage(),
          .trace = [&search, &request](SearchObserver& observer) {
            search.find_nearest(request.start, request.goals, {.observer = &observer});
          }};
}

Json field_layers(const Field& field, Extent extent) {
  const std::vector<float> costs(field.costs().begin(), field.costs().end());
  std::vector<std::int32_t> steps;
  for_each_point(extent, [&](Point cell) {
    const Point step = field.direction(cell);
    steps.push_back((step.y * extent.width) + step.x);
  });
  return {{"costs", packed_numbers(costs)}, {"steps", packed_numbers(steps)}};
}

/// The server is never told that a tab has closed, so it keeps only this many recent tabs.
constexpr std::size_t most_kept_tabs = 4;

}  // namespace

Json Tab::answer(const PageRequest& request, std::shared_ptr<EditedMap> map) {
  const std::scoped_lock lock(request_mutex_);
  progress_.reset();
  drop_stale_searches(request, std::move(map));
  Json json{{"searches", Json::array()}};
  for (const std::string& algorithm : request.algorithms) {
    json["searches"].push_back(search_or_refusal(algorithm, request));
  }
  if (request.wants_field) {
    json["field"] = field_answer(request);
  }
  if (request.wants_layers) {
    json["ground"] = margins_json(map_->grid(), request.rules);
  }
  return json;
}

void Tab::drop_stale_searches(const PageRequest& request, std::shared_ptr<EditedMap> map) {
  if (map != map_) {
    map_ = std::move(map);
    searches_.clear();
    field_.reset();
    field_goals_.clear();
  }
  std::erase_if(searches_, [&](const auto& entry) {
    return std::ranges::count(request.algorithms, entry.first) == 0;
  });
}

Search& Tab::search_for(const std::string& algorithm) try {
  PreparedSearch& prepared = searches_[algorithm];
  if (prepared.search) {
    return *prepared.search;
  }
  progress_.report(algorithm, 0);
  prepared.pathfinder = map_->pathfinder(algorithm);
  Search& search = prepared.search.emplace(prepared.pathfinder->await(progress_));
  search.prepare();
  return search;
} catch (...) {
  searches_.erase(algorithm);  // This cancels the preparation, unless another tab holds it.
  throw;
}

Json Tab::search_answer(const std::string& algorithm, const PageRequest& request) {
  Search& search = search_for(algorithm);
  const Nanoseconds began = steady_now();
  const Status status = run_search(search, request, algorithm, progress_);
  if (request.smooths && status == Status::found) {
    search.smooth();
  }
  const Nanoseconds time = steady_now() - began;
  DrawnSearch drawn =
      as_drawn(search, status, describe_algorithm(algorithm, request.rules), request);
  const bool wants_events = request.wants_events && drawn.can_trace;
  if (wants_events && !fits_viewer(drawn.counters)) {
    drawn.reason += drawn.reason.empty() ? "" : "; ";
    drawn.reason += "this search is too long to be played";
  }
  Json json = search_json(drawn);
  json["time"] = format_time(time);
  if (wants_events && fits_viewer(drawn.counters)) {
    json["events"] = events_json(drawn, map_->grid().extent());
  }
  return json;
}

Json Tab::search_or_refusal(const std::string& algorithm, const PageRequest& request) try {
  return search_answer(algorithm, request);
} catch (const Error& error) {
  if (error.kind() == ErrorKind::cancelled) {
    throw;
  }
  return {{"label", algorithm}, {"refusal", error.what()}};
}

const Field& Tab::field_for(const PageRequest& request) {
  Field& field =
      field_ ? *field_ : field_.emplace(Pathfinder(map_->grid().view(), "field", request.rules));
  if (field_goals_ != request.goals) {
    field_goals_.clear();
    field.compute(Flow::to, request.goals, wall, [this] {
      progress_.report("");
      return true;
    });
    field_goals_ = request.goals;
  }
  return field;
}

Json Tab::field_answer(const PageRequest& request) {
  const Field& field = field_for(request);
  const double cost = field.cost(request.start);
  Json json{{"reached", field.reached()},
            {"cost", cost < wall ? Json(cost) : Json()},
            {"path", points_json(field.path(request.start))}};
  if (cost == wall && request.wants_events) {
    // Only a search can tell why there is no path.
    Search search(Pathfinder(map_->grid().view(), "auto", request.rules, {.spell = spell_as_flag}));
    run_search(search, request, "", progress_);
    json["note"] = search.reason();
  }
  if (request.wants_layers) {
    json["layers"] = field_layers(field, map_->grid().extent());
  }
  return json;
}

Json TabManager::answer(const std::string& request_text) {
  const PageRequest request = read_page_request(request_text, *map_);
  std::unique_lock plugin_lock(plugin_mutex_, std::defer_lock);
  if (std::ranges::any_of(map_->algorithms, is_plugin)) {
    plugin_lock.lock();
  }
  // The edited map is fetched first, since `tab_named` may evict the last tab that keeps it alive.
  std::shared_ptr<EditedMap> map = map_for(request);
  Json json = tab_named(request.tab)->answer(request, std::move(map));
  Words accepted;
  for (std::size_t place = 0; place < request.algorithms.size(); ++place) {
    if (!json["searches"][place].contains("refusal")) {
      accepted.push_back(request.algorithms[place]);
    }
  }
  json.update(command_on_screen(*map_, request, accepted));
  return json;
}

Json TabManager::progress_of(const std::string& tab) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find(tabs_, tab, &NamedTab::name);
  return found == tabs_.end() ? Json() : found->tab->progress().to_json();
}

void TabManager::cancel(const std::string& tab) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = std::ranges::find(tabs_, tab, &NamedTab::name); found != tabs_.end()) {
    found->tab->progress().cancel();
  }
}

std::shared_ptr<Tab> TabManager::tab_named(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = std::ranges::find(tabs_, name, &NamedTab::name); found != tabs_.end()) {
    tabs_.splice(tabs_.begin(), tabs_, found);
  } else {
    tabs_.push_front({name, std::make_shared<Tab>()});
  }
  // Old tabs are evicted, except those still being answered, which must remain cancellable.
  std::size_t place = 0;
  tabs_.remove_if([&](const NamedTab& entry) {
    return ++place > most_kept_tabs && entry.tab.use_count() == 1;
  });
  return tabs_.front().tab;
}

std::shared_ptr<EditedMap> TabManager::map_for(const PageRequest& request) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(maps_, [](const std::weak_ptr<EditedMap>& map) { return map.expired(); });
  for (const std::weak_ptr<EditedMap>& known : maps_) {
    if (std::shared_ptr<EditedMap> map = known.lock(); map && map->is_shown_by(request)) {
      return map;
    }
  }
  auto map = std::make_shared<EditedMap>(map_->grid, request);
  maps_.push_back(map);
  return map;
}

}  // namespace gridpath::cli
