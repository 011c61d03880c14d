#include "cli/solve_result.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/answers.hpp"
#include "gridpath/files/text.hpp"
#include "gridpath/report/units.hpp"

namespace gridpath::cli {
namespace {

bool has_path(const SolveResult& result) { return has_cost(result.answer.claim); }

Json path_json(const SolveResult& result) {
  if (!has_path(result) || result.settings->query.output == PathOutput::none) {
    return nullptr;
  }
  if (result.settings->query.output == PathOutput::directions) {
    return result.directions;
  }
  if (!result.is_in_plane) {
    return points_json(result.answer.path);
  }
  const auto in_cells = [](int halves) {
    return halves % 2 == 0 ? Json(halves / 2) : Json(halves / 2.0);
  };
  Json points = Json::array();
  for (const Point point : result.answer.path) {
    points.push_back({in_cells(point.x), in_cells(point.y)});
  }
  return points;
}

Json result_json(const SolveResult& result) {
  const TimedAnswer& answer = result.answer;
  Json json{{"schema", schema_version},
            {"map", result.settings->map_name},
            {"algorithm", result.algorithm},
            {"resolved", result.resolved},
            {"rules", gridpath::to_json(result.settings->rules)},
            {"cells", result.cells ? Json(name_of(*result.cells)) : Json()},
            {"start", point_json(result.query.start)},
            {"goal", point_json(result.query.goal)},
            {"status", name_of(answer.claim.status)},
            {"cost", has_path(result) ? Json(answer.claim.cost) : Json()},
            {"steps", has_path(result) ? Json(answer.claim.steps) : Json()},
            {"expanded", or_null(if_known(answer.counters.expanded))},
            {"generated", or_null(if_known(answer.counters.generated))},
            {"time_ns", answer.time},
            {"prepare_ns", result.preparation ? Json(result.preparation->nanoseconds) : Json()},
            {"cached", result.preparation && result.preparation->cached}};
  if (result.is_in_plane) {
    json["coordinates"] = "plane";
  }
  if (result.course.goals.size() > 1) {
    json["goals"] = points_json(result.course.goals);
  }
  if (result.course.within > 0) {
    json["within"] = result.course.within;
  }
  if (!result.course.via.empty()) {
    json["via"] = points_json(result.course.via);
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
  json["path"] = path_json(result);
  return json;
}

std::string path_text(const SolveResult& result) {
  if (result.settings->query.output == PathOutput::directions) {
    return result.directions;
  }
  std::vector<std::string> points;
  for (const Point point : result.answer.path) {
    points.push_back(result.is_in_plane ? fmt::format("{},{}", point.x / 2.0, point.y / 2.0)
                                        : to_string(point));
  }
  return fmt::format("{}", fmt::join(points, " "));
}

std::string result_text(const SolveResult& result) {
  const TimedAnswer& answer = result.answer;
  std::string text =
      labelled("algorithm", result.algorithm.starts_with(result.resolved)
                                ? result.algorithm
                                : fmt::format("{} ({})", result.algorithm, result.resolved));
  text += labelled("status", name_of(answer.claim.status));
  if (result.fault) {
    text += labelled("fault", *result.fault);
  }
  if (!result.reason.empty()) {
    text += labelled("reason", result.reason);
  }
  if (has_path(result) && result.course.goals.size() > 1) {
    text += labelled("goal", to_string(result.query.goal));
  }
  if (has_path(result)) {
    text += labelled("cost", fmt::format("{:.10g}", answer.claim.cost));
    text += labelled("steps", std::to_string(answer.claim.steps));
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

std::string to_text(std::span<const SolveResult> results) {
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

}  // namespace gridpath::cli
