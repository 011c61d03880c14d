#include "cli/output/solve_result.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/output/answers.hpp"
#include "cli/output/path_features.hpp"
#include "draw/map_plane.hpp"
#include "files/text.hpp"
#include "report/path_exports.hpp"
#include "report/table.hpp"

namespace gridpath::cli {
namespace {

bool has_path(const SolveResult& result) { return has_cost(result.answer.reported); }

bool lists_points(const SolveResult& result) {
  const PathOutput output = result.settings->query.output;
  return has_path(result) && output != PathOutput::none && output != PathOutput::directions;
}

Json path_json(const SolveResult& result) {
  if (!has_path(result) || result.settings->query.output == PathOutput::none) {
    return nullptr;
  }
  if (result.settings->query.output == PathOutput::directions) {
    return result.directions;
  }
  const Coordinates& coordinates = result.settings->coordinates;
  Json points = Json::array();
  for (const Point point : result.answer.path) {
    points.push_back(result.is_in_plane ? coordinates.in_plane({point.x / 2.0, point.y / 2.0})
                                        : coordinates.cell(point));
  }
  return points;
}

/// Returns, for each point of the path but the last, a point that lies in the direction of travel.
/// That is not the next point where edges meet, or where rows are shifted.
Json faced_json(const SolveResult& result) {
  const MapPlane plane(result.extent, result.settings->rules);
  const PathView path = result.answer.path;
  const Json points = path_json(result);
  Json faced = Json::array();
  for (std::size_t place = 1; place < points.size(); ++place) {
    const Point from = path[place - 1];
    if (plane.lattice().is_flat_square()) {
      faced.push_back(points[place]);
      continue;
    }
    const std::optional<Direction> heading = plane.lattice().heading_between(from, path[place]);
    const PlanePoint here = plane.centre_of(from);
    const PlanePoint next =
        heading ? plane.centre_toward(from, *heading) : plane.centre_of(path[place]);
    const double centre = result.settings->coordinates.frame ? 0.5 : 0;
    faced.push_back(result.settings->coordinates.in_plane(
        {from.x + centre + next.x - here.x, from.y + centre + next.y - here.y}));
  }
  return faced;
}

Json result_json(const SolveResult& result) {
  const TimedAnswer& answer = result.answer;
  const Coordinates& coordinates = result.settings->coordinates;
  Json json{{"schema", schema_version},
            {"map", result.settings->map_name},
            {"algorithm", result.algorithm},
            {"resolved", result.resolved},
            {"rules", gridpath::to_json(coordinates.rules(result.settings->rules))},
            {"cells", result.cells ? Json(name_of(*result.cells)) : Json()},
            {"start", coordinates.cell(result.query.start)},
            {"goal", coordinates.cell(result.query.goal)},
            {"status", name_of(answer.reported.status)},
            {"cost", has_path(result) ? Json(coordinates.cost(answer.reported.cost)) : Json()},
            {"steps", has_path(result) ? Json(answer.reported.steps) : Json()},
            {"expanded", or_null(if_known(answer.counters.expanded))},
            {"generated", or_null(if_known(answer.counters.generated))},
            {"time_ns", answer.time},
            {"prepare_ns", result.preparation ? Json(result.preparation->nanoseconds) : Json()},
            {"cached", result.preparation && result.preparation->cached}};
  if (coordinates.frame || result.is_in_plane) {
    json["coordinates"] = coordinates.frame ? "world" : "plane";
  }
  if (result.itinerary.goals.size() > 1) {
    json["goals"] = coordinates.cells(result.itinerary.goals);
  }
  if (result.itinerary.within > 0) {
    json["within"] = result.itinerary.within;
  }
  if (!result.itinerary.via.empty()) {
    json["via"] = coordinates.cells(result.itinerary.via);
  }
  if (result.settings->slice) {
    json["slices"] = result.slices;
  }
  if (result.fault) {
    json["fault"] = *result.fault;
  }
  if (!result.reason.empty()) {
    json["reason"] = result.reason;
  }
  if (result.settings->asking.leave_blocked) {
    json["blocked_cells"] = result.blocked_cells;
  }
  if (result.settings->rules.links != nullptr) {
    json["links"] = lists_points(result) ? Json(result.links) : Json();
  }
  json["path"] = path_json(result);
  return json;
}

std::string path_text(const SolveResult& result) {
  if (result.settings->query.output == PathOutput::directions) {
    return result.directions;
  }
  std::vector<std::string> points;
  std::ranges::transform(path_json(result), std::back_inserter(points), point_text);
  return fmt::format("{}", fmt::join(points, " "));
}

std::string result_text(const SolveResult& result) {
  const TimedAnswer& answer = result.answer;
  const Coordinates& coordinates = result.settings->coordinates;
  std::string text =
      labelled("algorithm", result.algorithm.starts_with(result.resolved)
                                ? result.algorithm
                                : fmt::format("{} ({})", result.algorithm, result.resolved));
  text += labelled("status", name_of(answer.reported.status));
  if (result.fault) {
    text += labelled("fault", *result.fault);
  }
  if (!result.reason.empty()) {
    text += labelled("reason", result.reason);
  }
  if (has_path(result) && result.itinerary.goals.size() > 1) {
    text += labelled("goal", point_text(coordinates.cell(result.query.goal)));
  }
  if (has_path(result)) {
    text += labelled("cost", fmt::format("{:.10g}", coordinates.cost(answer.reported.cost)));
    text += labelled(
        "steps",
        concat(answer.reported.steps,
               result.links.empty() ? "" : ", with " + counted(result.links.size(), "link"),
               result.blocked_cells == 0
                   ? ""
                   : ", from " + counted(result.blocked_cells, "blocked cell")));
  }
  if (if_known(answer.counters.expanded)) {
    text += labelled("expanded", std::to_string(answer.counters.expanded));
  }
  if (result.settings->slice) {
    text += labelled("slices", std::to_string(result.slices));
  }
  const std::string preparing =
      result.preparation
          ? fmt::format(", after {} to {}", format_time(result.preparation->nanoseconds),
                        result.preparation->cached ? "load the index" : "prepare")
          : "";
  text += labelled("time", format_time(answer.time) + preparing);
  if (has_path(result) && result.settings->query.output != PathOutput::none) {
    text += labelled("path", path_text(result));
  }
  return text;
}

std::string results_text(std::span<const SolveResult> results) {
  const SolveResult& first = results.front();
  std::string text = labelled(
      "map", first.cells
                 ? fmt::format("{}, where {}", first.settings->map_name, describe(*first.cells))
                 : first.settings->map_name);
  for (const SolveResult& result : results) {
    text += (results.size() > 1 ? "\n" : "") + result_text(result);
  }
  return text;
}

}  // namespace

Json to_json(std::span<const SolveResult> results) {
  if (results.size() == 1) {
    return result_json(results.front());
  }
  Json list = Json::array();
  for (const SolveResult& result : results) {
    list.push_back(result_json(result));
  }
  return {{"schema", schema_version}, {"results", list}};
}

std::string format_results(std::span<const SolveResult> results, SolveFormat format) {
  if (format == SolveFormat::text) {
    return results_text(results);
  }
  if (format == SolveFormat::csv) {
    return poses_csv(path_json(results.front()), faced_json(results.front()));
  }
  if (format == SolveFormat::json) {
    return to_line(to_json(results)) + '\n';
  }
  const SolveSettings& settings = *results.front().settings;
  const MapContext context{.extent = results.front().extent,
                           .rules = settings.rules,
                           .coordinates = settings.coordinates};
  const PathFeatures maker(context);
  Json features = Json::array();
  for (const SolveResult& result : results) {
    Json properties = result_json(result);
    properties.erase("path");
    features.push_back(maker.feature(has_path(result) ? result.answer.path : PathView(),
                                     result.is_in_plane, std::move(properties)));
  }
  return to_line({{"type", "FeatureCollection"}, {"features", features}}) + '\n';
}

}  // namespace gridpath::cli
