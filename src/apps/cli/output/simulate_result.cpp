#include "cli/output/simulate_result.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <optional>

#include "check/step_rules.hpp"
#include "files/text.hpp"
#include "report/json.hpp"
#include "report/table.hpp"
#include "support/names.hpp"

namespace gridpath::cli {
namespace {

std::string run_json(const SimulateResult& result) {
  const WorldRun& run = result.run;
  Json json{{"schema", schema_version},
            {"map", result.map},
            {"planner", result.planner},
            {"rules", gridpath::to_json(result.rules)},
            {"ticks", run.ticks},
            {"interrupted", run.is_interrupted},
            {"sum_of_costs", run.sum_of_costs},
            {"lower_bound", run.lower_bound},
            {"makespan", run.makespan},
            {"first_solution_ns", or_null(result.first_solution)},
            {"expanded", run.expanded},
            {"max_tick_expanded", run.max_tick_expanded},
            {"time_ns", result.time},
            {"fault", or_null(result.fault)}};
  if (run.is_lifelong) {
    json.update({{"tasks_done", run.tasks_done()}, {"throughput", run.throughput()}});
  }
  json.update({{"mean_tick_ns", run.mean_tick_ns()}, {"worst_tick_ns", run.worst_tick_ns}});
  std::string text = to_line(json);
  text.back() = ',';
  // Units are encoded one at a time, since a large crowd's paths would take gigabytes as a tree.
  for (std::size_t number = 0; number < run.units.size(); ++number) {
    const UnitRun& unit = run.units[number];
    const UnitSpec& spec = result.world->units[number];
    text += number == 0 ? R"("units":[)" : ",";
    Json fields{{"name", spec.name},
                {"size", spec.size},
                {"status", name_of(unit.outcome)},
                {"reason", or_null(unit.reason)},
                {"cost", unit.cost},
                {"waits", unit.waits},
                {"replans", unit.replans},
                {"path", points_json(unit.path)}};
    if (run.is_lifelong) {
      fields["tasks_done"] = unit.tasks_done;
    }
    text += to_line(fields);
  }
  return text + "]}\n";
}

std::string lifelong_text(const SimulateResult& result) {
  const WorldRun& run = result.run;
  std::string reasons;
  for (std::size_t number = 0; number < run.units.size(); ++number) {
    if (const std::optional<std::string>& reason = run.units[number].reason) {
      reasons += fmt::format("{}: {}\n", printable(result.world->units[number].name), *reason);
    }
  }
  return fmt::format(
      "{}{}{} with {} and {}; {} done, a throughput of {:.3f} a tick\n"
      "a tick took {} on average, and at most {}\n",
      reasons, run.is_interrupted ? "interrupted after " : "", counted(run.ticks, "tick"),
      printable(result.planner), counted(run.units.size(), "agent"),
      counted(run.tasks_done(), "task"), run.throughput(), format_time(run.mean_tick_ns()),
      format_time(run.worst_tick_ns));
}

std::string run_text(const SimulateResult& result) {
  const WorldRun& run = result.run;
  Table table{.header = {"unit", "status", "end", "cost", "waits", "replans"}, .name_columns = 3};
  std::string reasons;
  for (std::size_t number = 0; number < run.units.size(); ++number) {
    const UnitRun& unit = run.units[number];
    const std::string name = printable(result.world->units[number].name);
    table.rows.push_back({name, std::string(name_of(unit.outcome)), to_string(unit.path.back()),
                          fmt::format("{:.6g}", unit.cost), std::to_string(unit.waits),
                          std::to_string(unit.replans)});
    reasons += unit.reason ? fmt::format("{}: {}\n", name, *unit.reason) : "";
  }
  return fmt::format(
      "{}\n{}{}{} with {}; sum of costs {:.10g}, lower bound {:.10g}\n"
      "{} expanded, at most {} in a tick, in {}\n",
      gridpath::to_text(table), reasons, run.is_interrupted ? "interrupted after " : "",
      counted(run.ticks, "tick"), printable(result.planner), run.sum_of_costs, run.lower_bound,
      run.expanded, run.max_tick_expanded, format_time(result.time));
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

/// Describes the first move that needs an opened door, if any. The mapf format cannot show doors.
std::optional<std::string> move_through_door(const World& world, const WorldRun& run) {
  for (int tick = 0; tick < run.ticks; ++tick) {
    for (std::size_t number = 0; number < run.units.size(); ++number) {
      const UnitSpec& unit = world.units[number];
      const Point from = run.units[number].path[tick];
      const Point to = run.units[number].path[tick + 1];
      if (from != to && !StepRules(world.grid, world.rules_for(unit.size)).allows(from, to)) {
        return fmt::format("at tick {}, {} steps from {} to {}", tick, quote(unit.name),
                           to_string(from), to_string(to));
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> warnings_about(const SimulateResult& result, SimulateFormat format) {
  std::vector<std::string> warnings;
  if (result.run.is_interrupted) {
    warnings.push_back(fmt::format("interrupted after {}; the result is partial",
                                   counted(result.run.ticks, "tick")));
  }
  if (const std::optional<std::string> move = format == SimulateFormat::mapf
                                                  ? move_through_door(*result.world, result.run)
                                                  : std::nullopt) {
    warnings.push_back(
        fmt::format("the mapf format has no doors, so moves cross what {} shows as walls: {}",
                    printable(result.map), *move));
  }
  return warnings;
}

std::string format_result(const SimulateResult& result, SimulateFormat format) {
  if (format == SimulateFormat::mapf) {
    return run_mapf(result.run);
  }
  if (format == SimulateFormat::json) {
    return run_json(result);
  }
  return result.run.is_lifelong ? lifelong_text(result) : run_text(result);
}

}  // namespace gridpath::cli
