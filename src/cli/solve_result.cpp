#include "cli/solve_result.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gridpath/grid/direction.hpp"
#include "gridpath/report/units.hpp"
#include "gridpath/support/text.hpp"

namespace gridpath::cli {
namespace {

bool has_path(const SolveResult& result) { return has_cost(result.answer.claim); }

bool is_sliced(const SolveResult& result) { return result.settings.slice != Solver::unlimited; }

/// Such as "3E 2SE".
std::string directions(PathView turns) {
  std::vector<std::string> legs;
  for (std::size_t leg = 1; leg < turns.size(); ++leg) {
    const Point offset = Point(turns[leg]) - turns[leg - 1];
    legs.push_back(fmt::format("{}{}", longer_side(offset), name_of(direction_of(offset))));
  }
  return fmt::format("{}", fmt::join(legs, " "));
}

Json path_json(const SolveResult& result) {
  if (!has_path(result) || result.settings.output == PathOutput::none) {
    return nullptr;
  }
  if (result.settings.output == PathOutput::directions) {
    return directions(result.answer.path);
  }
  return points_json(result.answer.path);
}

Json result_json(const SolveResult& result) {
  const TimedAnswer& answer = result.answer;
  Json json{{"schema", schema_version},
            {"map", result.map},
            {"algorithm", result.algorithm},
            {"resolved", result.resolved},
            {"rules", gridpath::to_json(result.rules)},
            {"cells", result.cells ? Json(name_of(*result.cells)) : Json()},
            {"start", point_json(result.query.start)},
            {"goal", point_json(result.query.goal)},
            {"status", name_of(answer.claim.status)},
            {"cost", has_path(result) ? Json(answer.claim.cost) : Json()},
            {"steps", has_path(result) ? Json(answer.claim.steps) : Json()},
            {"expanded", or_null(if_known(answer.counters.expanded))},
            {"generated", or_null(if_known(answer.counters.generated))},
            {"time_ns", answer.time},
            {"prepare_ns", or_null(result.prepare_ns)},
            {"cached", result.cached}};
  if (is_sliced(result)) {
    json["slices"] = answer.slices;
  }
  if (result.fault) {
    json["fault"] = *result.fault;
  }
  if (result.reason) {
    json["reason"] = *result.reason;
  }
  json["path"] = path_json(result);
  return json;
}

std::string path_text(const SolveResult& result) {
  if (result.settings.output == PathOutput::directions) {
    return directions(result.answer.path);
  }
  std::vector<std::string> points;
  for (const Point point : result.answer.path) {
    points.push_back(to_string(point));
  }
  return fmt::format("{}", fmt::join(points, " "));
}

std::string line(std::string_view name, std::string_view value) {
  return fmt::format("{:<10} {}\n", name, printable(value));
}

std::string result_text(const SolveResult& result) {
  const TimedAnswer& answer = result.answer;
  std::string text =
      line("algorithm", result.algorithm.starts_with(result.resolved)
                            ? result.algorithm
                            : fmt::format("{} ({})", result.algorithm, result.resolved));
  text += line("status", name_of(answer.claim.status));
  if (result.fault) {
    text += line("fault", *result.fault);
  }
  if (result.reason) {
    text += line("reason", *result.reason);
  }
  if (has_path(result)) {
    text += line("cost", fmt::format("{:.10g}", answer.claim.cost));
    text += line("steps", std::to_string(answer.claim.steps));
  }
  if (if_known(answer.counters.expanded)) {
    text += line("expanded", std::to_string(answer.counters.expanded));
  }
  if (is_sliced(result)) {
    text += line("slices", std::to_string(answer.slices));
  }
  const std::string preparing =
      result.prepare_ns ? fmt::format(", after {} to {}", format_time(*result.prepare_ns),
                                      result.cached ? "load the index" : "prepare")
                        : "";
  text += line("time", format_time(answer.time) + preparing);
  if (has_path(result) && result.settings.output != PathOutput::none) {
    text += line("path", path_text(result));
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
  std::string text =
      line("map", first.cells ? fmt::format("{}, where {}", first.map, describe(*first.cells))
                              : first.map);
  for (const SolveResult& result : results) {
    text += (results.size() > 1 ? "\n" : "") + result_text(result);
  }
  return text;
}

std::optional<std::string> explain_blocked_end(const SolveResult& result) {
  const Status status = result.answer.claim.status;
  if (!is_blocked(status)) {
    return std::nullopt;
  }
  const bool is_start = status == Status::start_blocked;
  const int size = result.rules.unit_size;
  std::string reason =
      fmt::format("the {} {} {}", is_start ? "start" : "goal",
                  to_string(is_start ? result.query.start : result.query.goal),
                  size == 1 ? "is a wall" : fmt::format("has no room for a {0}x{0} unit", size));
  if (result.cells) {
    reason += ". " + describe_both_readings(*result.cells);
  }
  return reason;
}

}  // namespace gridpath::cli
