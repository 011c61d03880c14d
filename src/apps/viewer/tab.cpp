#include "viewer/tab.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "cli/options/search_options.hpp"
#include "draw/search_page.hpp"
#include "draw/viewer_page.hpp"
#include "report/units.hpp"
#include "support/clock.hpp"

namespace gridpath::cli {
namespace {

/// A few milliseconds of work, after which a cancel is heard.
constexpr std::uint64_t nodes_between_looks = 1 << 16;

Status run_search(Search& search, const PageRequest& request, const std::string& algorithm,
                  SharedProgress& progress) {
  progress.report(algorithm);
  search.start_nearest(request.start, request.goals);
  Status status = Status::searching;
  while ((status = search.advance(nodes_between_looks)) == Status::searching) {
    progress.report(algorithm);
  }
  return status;
}

DrawnSearch as_drawn(Search& search, Status status, const AlgorithmInfo& algorithm,
                     const PageRequest& request) {
  const bool is_named = algorithm.label != "auto";
  return {.label = is_named ? algorithm.label : fmt::format("auto ({})", search.resolved()),
          .claim = {status, search.cost(), search.steps()},
          .counters = search.counters(),
          .path = search.plane_path(),
          .is_in_plane = search.is_in_plane(),
          .can_trace = algorithm.has(Feature::trace),
          // The whole reason takes time in step with the map, so it waits for the end of a drag.
          .reason = request.wants_events ? search.reason() : search.blockage(),
          .trace = [&search, &request](SearchObserver& observer) {
            search.find_nearest(request.start, request.goals, {.observer = &observer});
          }};
}

Json field_layers(const Field& field, Extent extent) {
  const std::vector<float> costs(field.costs().begin(), field.costs().end());
  std::vector<std::uint8_t> steps;
  for_each_point(extent, [&](Point cell) {
    const Point step = field.direction(cell);
    steps.push_back(static_cast<std::uint8_t>((3 * (step.y + 1)) + step.x + 1));
  });
  return {{"costs", packed_numbers(costs)}, {"steps", packed_numbers(steps)}};
}

}  // namespace

Json Tab::answer(const PageRequest& request, std::shared_ptr<EditedMap> map) {
  const std::scoped_lock lock(turn_);
  progress_.reset();
  adopt(request, std::move(map));
  Json json{{"searches", Json::array()}};
  for (const std::string& algorithm : request.algorithms) {
    json["searches"].push_back(search_or_refusal(algorithm, request));
  }
  if (request.wants_field) {
    json["field"] = field_answer(request);
  }
  if (request.wants_layers) {
    json["ground"] = ground_json(map_->grid(), request.rules);
  }
  return json;
}

void Tab::adopt(const PageRequest& request, std::shared_ptr<EditedMap> map) {
  if (map != map_) {
    map_ = std::move(map);
    racers_.clear();
    field_.reset();
    field_goals_.clear();
  }
  std::erase_if(racers_, [&](const auto& entry) {
    return std::ranges::count(request.algorithms, entry.first) == 0;
  });
}

Search& Tab::search_for(const std::string& algorithm) try {
  Racer& racer = racers_[algorithm];
  if (racer.search) {
    return *racer.search;
  }
  progress_.report(algorithm, 0);
  racer.pathfinder = map_->pathfinder(algorithm);
  Search& search = racer.search.emplace(racer.pathfinder->await(progress_));
  search.prepare();
  return search;
} catch (...) {
  racers_.erase(algorithm);  // That cancels the preparation, unless another tab wants it.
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
    field.start(Flow::to, request.goals);
    while (!field.advance(nodes_between_looks)) {
      progress_.report("");
    }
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

}  // namespace gridpath::cli
