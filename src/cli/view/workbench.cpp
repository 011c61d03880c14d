#include "cli/view/workbench.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "cli/search_options.hpp"
#include "cli/view/live_page.hpp"
#include "gridpath/draw/search_page.hpp"
#include "gridpath/draw/viewer_page.hpp"
#include "gridpath/formats/map_file.hpp"
#include "gridpath/report/units.hpp"
#include "gridpath/support/clock.hpp"

namespace gridpath::cli {
namespace {

/// A few milliseconds of work, after which a cancel is heard.
constexpr std::uint64_t nodes_between_looks = 1 << 16;

Grid painted(Grid grid, const std::vector<PaintedRun>& edits) {
  for (const auto& [first, count, cost] : edits) {
    for (CellIndex cell = first; cell < first + count; ++cell) {
      grid.set_cost(grid.extent().point_at(cell), cost);
    }
  }
  return grid;
}

DrawnSearch as_drawn(Search& search, Status status, const AlgorithmInfo& algorithm, Query query) {
  const bool is_named = algorithm.label != "auto";
  return {.label = is_named ? algorithm.label : fmt::format("auto ({})", search.resolved()),
          .claim = {status, search.cost(), search.steps()},
          .counters = search.counters(),
          .path = search.plane_path(),
          .is_in_plane = search.is_in_plane(),
          .can_trace = algorithm.has(Feature::trace),
          .trace = [&search, query](SearchObserver& observer) {
            search.find(query.start, query.goal, {.observer = &observer});
          }};
}

Json field_answer(const Field& field, const PageRequest& request, Extent extent) {
  const double cost = field.cost(request.query.start);
  Json json{{"reached", field.reached()},
            {"cost", cost < wall ? Json(cost) : Json()},
            {"path", points_json(field.path(request.query.start))}};
  if (request.wants_layers) {
    const std::vector<float> costs(field.costs().begin(), field.costs().end());
    std::vector<std::uint8_t> steps;
    for_each_point(extent, [&](Point cell) {
      const Point step = field.direction(cell);
      steps.push_back(static_cast<std::uint8_t>((3 * (step.y + 1)) + step.x + 1));
    });
    json["layers"] = {{"costs", packed_numbers(costs)}, {"steps", packed_numbers(steps)}};
  }
  return json;
}

}  // namespace

Json Workbench::answer(const std::string& request_text) {
  const PageRequest request = read_page_request(request_text, *map_);
  const std::scoped_lock lock(turn_);
  progress_.reset();
  adopt(request);
  Json searches = Json::array();
  Words able;
  for (const std::string& algorithm : request.algorithms) {
    searches.push_back(search_or_refusal(algorithm, request));
    if (!searches.back().contains("refusal")) {
      able.push_back(algorithm);
    }
  }
  Json json = command_on_screen(*map_, request, able);
  json["searches"] = std::move(searches);
  if (request.wants_field) {
    json["field"] = field_answer(field_to(request.query.goal), request, grid_.extent());
  }
  if (request.wants_layers && reach_of_walls(rules_) > 0) {
    json["ground"] = map_json(ground_under(grid_, rules_));
  }
  return json;
}

std::string Workbench::map_file(const std::string& request_text) const {
  return encode_map(painted(map_->grid, read_page_request(request_text, *map_).edits),
                    MapFormat::csv);
}

/// An edit has everything prepared again. Updating in place would be quicker, but could give
/// another path than the page's command does.
void Workbench::adopt(const PageRequest& request) {
  if (request.edits != edits_ || request.rules != rules_) {
    grid_ = painted(map_->grid, request.edits);
    edits_ = request.edits;
    rules_ = request.rules;
    searches_.clear();
    field_.reset();
    field_goal_.reset();
  }
  std::erase_if(searches_, [&](const auto& entry) {
    return std::ranges::count(request.algorithms, entry.first) == 0;
  });
}

Search& Workbench::search_for(const std::string& algorithm) {
  if (!searches_.contains(algorithm)) {
    const auto report = [this, algorithm](double done) {
      return progress_.report(algorithm, done);
    };
    Search search(Pathfinder(grid_.view(), algorithm, rules_,
                             {.on_progress = report, .spell = spell_as_flag}));
    search.prepare();
    searches_.emplace(algorithm, std::move(search));
  }
  return searches_.at(algorithm);
}

Json Workbench::search_answer(const std::string& algorithm, const PageRequest& request) {
  Search& search = search_for(algorithm);
  const Nanoseconds began = steady_now();
  search.start(request.query.start, request.query.goal);
  Status status = Status::searching;
  while (status == Status::searching) {
    progress_.throw_if_cancelled(algorithm);
    status = search.advance(nodes_between_looks);
  }
  if (request.smooths && status == Status::found) {
    search.smooth();
  }
  const Nanoseconds time = steady_now() - began;
  const DrawnSearch drawn =
      as_drawn(search, status, describe_algorithm(algorithm, rules_), request.query);
  Json json = search_json(drawn);
  json["time"] = format_time(time);
  if (status != Status::found) {
    json["note"] = request.wants_events ? search.reason() : search.blockage();
  }
  if (request.wants_events && drawn.can_trace) {
    if (fits_viewer(drawn.counters)) {
      json["events"] = events_json(drawn, grid_.extent());
    } else {
      json["note"] = "this search is too long to be played";
    }
  }
  return json;
}

Json Workbench::search_or_refusal(const std::string& algorithm, const PageRequest& request) try {
  return search_answer(algorithm, request);
} catch (const Error& error) {
  if (error.kind() == ErrorKind::cancelled) {
    throw;
  }
  return {{"label", algorithm}, {"refusal", error.what()}};
}

const Field& Workbench::field_to(Point goal) {
  Field& field = field_ ? *field_ : field_.emplace(Pathfinder(grid_.view(), "field", rules_));
  if (field_goal_ != goal) {
    field_goal_.reset();
    field.start(Flow::to, std::array{goal});
    while (!field.advance(nodes_between_looks)) {
      progress_.throw_if_cancelled("");
    }
    field_goal_ = goal;
  }
  return field;
}

}  // namespace gridpath::cli
