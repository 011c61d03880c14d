#include "cli/output/check_result.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "files/text.hpp"

namespace gridpath::cli {
namespace {

constexpr std::size_t faults_to_show = 10;

Json frame_json(const Frame& frame) {
  return {{"origin", {frame.origin.x, frame.origin.y}},
          {"cell_size", frame.cell_size},
          {"yaw", frame.yaw},
          {"aspect", frame.aspect},
          {"in_degrees", frame.equator_radius != 0}};
}

Json json_of(const MapFacts& map) {
  const LoadedMap& reading = map.reading;
  return {{"file", map.file},
          {"type", "map"},
          {"format", name_of(reading.format)},
          {"width", map.extent.width},
          {"height", map.extent.height},
          {"free_cells", map.free_cells},
          {"regions", map.regions},
          {"largest_region", map.largest_region},
          {"costs", or_null(map.costs)},
          {"cells", reading.cells ? Json(name_of(*reading.cells)) : Json()},
          {"layer", reading.layers.empty() ? Json() : Json(reading.layers.front())},
          {"layers", reading.layers},
          {"frame", reading.frame ? frame_json(*reading.frame) : Json()},
          {"threshold", or_null(reading.threshold)},
          {"map_hash", hash_json(map.hash)},
          {"notes", reading.notes}};
}

Json json_of(const std::vector<RowFault>& faults) {
  Json rows = Json::array();
  for (const RowFault& fault : faults) {
    rows.push_back({{"line", fault.row.line}, {"id", fault.row.id}, {"reason", fault.reason}});
  }
  return rows;
}

Json json_of(const ScenarioFacts& scenario) {
  return {{"file", scenario.file},
          {"type", "scenario"},
          {"queries", scenario.queries},
          {"without_cost", scenario.without_cost},
          {"maps", scenario.maps},
          {"faults", json_of(scenario.faults)},
          {"on_water", json_of(scenario.on_water)}};
}

Json json_of(const Unreadable& file) {
  return {{"file", file.file}, {"type", "error"}, {"error", file.error}};
}

std::string fact(std::string_view label, std::string_view value) {
  return fmt::format("  {:<9}{}\n", label, printable(value));
}

std::string describe_reading(const LoadedMap& map) {
  if (!map.method.empty()) {
    return map.method;
  }
  if (map.threshold) {
    return fmt::format("pixels; below grey level {} is a wall", *map.threshold);
  }
  if (map.cells) {
    return fmt::format("numbers; 0 is {} (--cells {})",
                       map.cells == Cells::walls ? "free" : "a wall", name_of(*map.cells));
  }
  return map.format == MapFormat::movingai ? "Moving AI letters" : "tile ids";
}

std::string place_of(const std::optional<Frame>& frame) {
  if (!frame) {
    return "";
  }
  const std::string turn = frame->yaw == 0 ? "" : fmt::format(", turned by {:.12g}", frame->yaw);
  const std::string size =
      fmt::format("{:.12g}", frame->cell_size) +
      (frame->aspect == 1 ? "" : fmt::format(" by {:.12g}", frame->cell_size * frame->aspect)) +
      (frame->equator_radius == 0 ? "" : " degrees");
  return fact("world", fmt::format("cells of {}, from {:.12g},{:.12g} at the bottom left{}", size,
                                   frame->origin.x, frame->origin.y, turn));
}

std::string text_of(const MapFacts& map) {
  const std::size_t cells = map.extent.cell_count();
  const double percent = 100 * static_cast<double>(map.free_cells) / static_cast<double>(cells);
  return printable(map.file) + '\n' +
         fact("size", fmt::format("{}x{}", map.extent.width, map.extent.height)) +
         fact("read as", describe_reading(map.reading)) + place_of(map.reading.frame) +
         fact("free",
              fmt::format("{} of {} ({:.1f}%)", map.free_cells, counted(cells, "cell"), percent)) +
         (map.costs ? fact("costs", fmt::format("{} to {}", map.costs->first, map.costs->second))
                    : "") +
         fact("regions", map.regions < 2 ? std::to_string(map.regions)
                                         : fmt::format("{}; the largest has {}", map.regions,
                                                       counted(map.largest_region, "cell")));
}

std::string text_of(const ScenarioFacts& scenario) {
  std::string text = printable(scenario.file) + '\n';
  for (const std::string& map : scenario.maps) {
    text += fact("map", map);
  }
  text += fact("queries", scenario.without_cost == 0
                              ? std::to_string(scenario.queries)
                              : fmt::format("{}, of which {} without a cost", scenario.queries,
                                            scenario.without_cost));
  if (!scenario.on_water.empty()) {
    const RowFault& first = scenario.on_water.front();
    text += fact("on water", fmt::format("{}, the first on line {}: {}",
                                         counted(scenario.on_water.size(), "sound row"),
                                         first.row.line, first.reason));
  }
  const std::size_t faults = scenario.faults.size();
  text += fact("faults", faults <= faults_to_show
                             ? std::to_string(faults)
                             : fmt::format("{}; --format json lists them all", faults));
  for (const RowFault& fault : std::span(scenario.faults).first(std::min(faults, faults_to_show))) {
    text += fmt::format("    {}:{}: {}\n", printable(scenario.file), fault.row.line, fault.reason);
  }
  return text;
}

std::string text_of(const Unreadable&) { return ""; }

}  // namespace

Json to_json(const std::vector<CheckResult>& results, Rules rules) {
  Json files = Json::array();
  for (const CheckResult& result : results) {
    files.push_back(std::visit([](const auto& facts) { return json_of(facts); }, result));
  }
  return {{"schema", schema_version}, {"rules", gridpath::to_json(rules)}, {"files", files}};
}

std::string to_text(const std::vector<CheckResult>& results) {
  std::string text;
  for (const CheckResult& result : results) {
    text += std::visit([](const auto& facts) { return text_of(facts); }, result);
  }
  return text;
}

}  // namespace gridpath::cli
