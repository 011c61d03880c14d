#include "cli/simulate_result.hpp"

#include <fmt/format.h>

#include <cstddef>

#include "gridpath/report/json.hpp"
#include "gridpath/report/table.hpp"
#include "gridpath/report/units.hpp"
#include "gridpath/support/names.hpp"
#include "gridpath/support/text.hpp"

namespace gridpath::cli {
namespace {

std::string run_json(const SimulateResult& result) {
  const WorldRun& run = result.run;
  Json json{{"schema", schema_version},
            {"map", result.map},
            {"planner", result.planner},
            {"rules", gridpath::to_json(result.world->rules)},
            {"ticks", run.ticks},
            {"sum_of_costs", run.sum_of_costs},
            {"lower_bound", run.lower_bound},
            {"expanded", run.expanded},
            {"max_tick_expanded", run.max_tick_expanded},
            {"time_ns", result.time},
            {"fault", or_null(result.fault)}};
  for (std::size_t number = 0; number < run.units.size(); ++number) {
    const UnitRun& unit = run.units[number];
    const UnitSpec& spec = result.world->units[number];
    json["units"].push_back({{"name", spec.name},
                             {"size", spec.size},
                             {"status", name_of(unit.fate)},
                             {"reason", or_null(unit.reason)},
                             {"cost", unit.cost},
                             {"waits", unit.waits},
                             {"replans", unit.replans},
                             {"path", points_json(unit.path)}});
  }
  return to_line(json) + '\n';
}

std::string run_text(const SimulateResult& result) {
  const WorldRun& run = result.run;
  Table table{.header = {"unit", "status", "end", "cost", "waits", "replans"}, .name_columns = 3};
  std::string reasons;
  for (std::size_t number = 0; number < run.units.size(); ++number) {
    const UnitRun& unit = run.units[number];
    const std::string name = printable(result.world->units[number].name);
    table.rows.push_back({name, std::string(name_of(unit.fate)), to_string(unit.path.back()),
                          fmt::format("{:.6g}", unit.cost), std::to_string(unit.waits),
                          std::to_string(unit.replans)});
    reasons += unit.reason ? fmt::format("{}: {}\n", name, *unit.reason) : "";
  }
  return fmt::format(
      "{}\n{}{} with {}; sum of costs {:.10g}, lower bound {:.10g}\n"
      "{} expanded, at most {} in a tick, in {}\n",
      gridpath::to_text(table), reasons, counted(run.ticks, "tick"), printable(result.planner),
      run.sum_of_costs, run.lower_bound, run.expanded, run.max_tick_expanded,
      format_time(result.time));
}

std::string run_mapf(const WorldRun& run) {
  std::string text;
  for (int tick = 0; tick <= run.ticks; ++tick) {
    text += fmt::format("{}:", tick);
    for (const UnitRun& unit : run.units) {
      text += fmt::format("({}),", to_string(unit.path[tick]));
    }
    text += '\n';
  }
  return text;
}

}  // namespace

std::string format_result(const SimulateResult& result, SimulateFormat format) {
  if (format == SimulateFormat::mapf) {
    return run_mapf(result.run);
  }
  return format == SimulateFormat::json ? run_json(result) : run_text(result);
}

}  // namespace gridpath::cli
