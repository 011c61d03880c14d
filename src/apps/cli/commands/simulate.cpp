#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "cli/commands/commands.hpp"
#include "cli/common/command.hpp"
#include "cli/common/console.hpp"
#include "cli/common/signals.hpp"
#include "cli/options/crowd_options.hpp"
#include "cli/options/map_options.hpp"
#include "cli/options/values.hpp"
#include "cli/output/picture_output.hpp"
#include "cli/output/simulate_result.hpp"
#include "draw/replay_page.hpp"
#include "draw/viewer_page.hpp"
#include "files/file_error.hpp"
#include "files/file_name.hpp"
#include "files/output_file.hpp"
#include "files/text.hpp"
#include "formats/queries/mapf_files.hpp"
#include "grid/rules.hpp"
#include "simulate/run.hpp"
#include "simulate/run_checker.hpp"
#include "simulate/simulation.hpp"
#include "simulate/world.hpp"
#include "simulate/world_file.hpp"
#include "support/clock.hpp"

namespace gridpath::cli {
namespace {

struct SimulateRequest {
  std::filesystem::path input;
  std::optional<std::size_t> agents;
  std::filesystem::path maps_folder;
  MapOptions map_options;
  WorldFileOptions shared;
  TimeOptions time;
  LifelongOptions lifelong;
  std::optional<std::string> planner;
  Pace pace = Pace::steps;
  SimulationSettings settings;
  std::optional<SimulateFormat> format;
  std::filesystem::path output = "-";
  std::filesystem::path picture;
};

struct LoadedWorld {
  std::filesystem::path map;
  World world;
};

LoadedWorld load_world_file(SimulateRequest& request) {
  WorldFile file = read_world_file(request.input);
  // The rules for slopes ask whether there are heights, so those come first.
  std::ranges::stable_partition(
      file.options, [](const WorldOption& option) { return option.key == "elevation"; });
  for (const WorldOption& option : file.options) {
    request.shared.apply(option);
  }
  Grid grid = request.map_options.load(file.map).grid;
  const Rules rules = request.map_options.rules;
  for (UnitSpec& unit : file.units) {
    unit.size = unit.size == 0 ? rules.unit_size : unit.size;
  }
  World world{std::move(grid), rules, std::move(file.units), std::move(file.events)};
  locating_errors({request.input.string()}, [&] {
    apply_wall_margins(world);
    require_playable(world);
  });
  return {file.map, std::move(world)};
}

LoadedWorld load_world(SimulateRequest& request) {
  if (request.agents || is_league_instance(request.input)) {
    request.shared.apply({"moves", "4"});  // MAPF uses 4 moves, unless a flag is given.
    request.map_options.load_for_scenarios();
    const AgentScenario scenario(request.input, request.maps_folder, request.map_options,
                                 request.lifelong.seed_of_tasks(request.settings.planner.seed));
    std::ranges::for_each(scenario.notes(), print_note);
    return {scenario.map(), scenario.world_of(request.agents.value_or(scenario.rows().size()),
                                              request.map_options.rules)};
  }
  if (format_extension(request.input) == "scen") {
    throw FileError({request.input.string()}, "say with --agents N how many of its rows to take");
  }
  if (request.lifelong.is_lifelong) {
    throw FileError(
        {request.input.string()},
        "a world has no tasks; --lifelong takes a League of Robot Runners instance, or a scenario");
  }
  return load_world_file(request);
}

WorldRun simulate_until_interrupted(const World& world, SimulationSettings settings) {
  const InterruptWatch watch;
  settings.should_stop = InterruptWatch::was_interrupted;
  return simulate(world, settings);
}

Exit exit_for(const SimulateResult& result) {
  if (InterruptWatch::was_interrupted()) {
    return Exit::interrupted;
  }
  return result.fault || std::ranges::any_of(result.run.units, is_failure, &UnitRun::outcome)
             ? Exit::no
             : Exit::yes;
}

Exit run_simulation(SimulateRequest& request) {
  request.settings.keeps_plans = !request.picture.empty();
  if (request.settings.keeps_plans && !is_viewer_name(request.picture)) {
    throw FileError({request.picture.string()}, "a replay needs an .html file of its own");
  }
  const Nanoseconds started = steady_now();
  request.lifelong.require_no_limit(request.time.seconds);
  auto [map, world] = load_world(request);
  world.pace = request.pace;
  request.settings.planner.name = request.planner.value_or(request.lifelong.default_planner());
  request.settings.most_ticks = request.lifelong.most_ticks();
  request.time.apply_to(request.settings.planner, started);
  if (request.settings.keeps_plans) {
    require_viewable(world.grid.extent());
  }
  SimulateResult result{map.filename().string(), request.settings.planner.name, &world,
                        request.map_options.rules};
  const Nanoseconds began = steady_now();
  result.run = simulate_until_interrupted(world, request.settings);
  result.time = steady_now() - began;
  if (result.run.first_solution_at) {
    result.first_solution = *result.run.first_solution_at - began;
  }
  result.fault = check_run(world, result.run);
  const SimulateFormat format = output_format(request.format, request.output);
  std::ranges::for_each(warnings_about(result, format), print_warning);
  write_file(request.output, format_result(result, format));
  if (request.settings.keeps_plans) {
    const std::string title =
        request.input.filename().string() + (result.run.is_interrupted ? " (interrupted)" : "");
    write_file(request.picture,
               replay_page(title, world, result.run, result.planner,
                           page_command(map, request.map_options, world.map_as_read())));
  }
  if (result.fault) {
    print_finding("wrong", *result.fault);
  }
  return exit_for(result);
}

}  // namespace

Command simulate_command() {
  const auto request = std::make_shared<SimulateRequest>();
  PlannerSettings& planner = request->settings.planner;
  Command command{.name = "simulate",
                  .summary = "Move units tick by tick, past doors and each other",
                  .example = "gridpath simulate scenarios/town.json --draw town.html",
                  .run = [request](const Words&) { return run_simulation(*request); }};
  command.add({
      required(
          path_option("WORLD", "FILE", request->input,
                      "A world, a League of Robot Runners instance, or with --agents a scenario")),
      number_option("--agents", request->agents, "Take the first N rows of a scenario as units", 1),
      path_option("--maps", "DIR", request->maps_folder, "Look for a scenario's map here first"),
      request->lifelong.flag(),
      output_option(request->output, extensions_of<SimulateFormat>()),
      output_option(request->picture, {"html"}, "--draw", "Write a replay, as .html"),
  });
  command.add(request->shared.share({
      {.names = "--planner",
       .value = "NAME",
       .help =
           "reserve (default), traffic (default with --lifelong), repair[:algorithm=NAME] or dstar",
       .set = [&chosen = request->planner](const std::string& name) { chosen = name; },
       .suggestions = {"reserve", "traffic", "repair", "dstar"}},
      number_option("--budget", planner.budget, "Expansions a tick, for all units together", 1,
                    std::numeric_limits<std::uint32_t>::max()),
      request->lifelong.ticks_option(),
      named_option("--pace", request->pace,
                   "A move takes one period (default), or its cost in periods"),
      seed_option(planner.seed),
      format_option(request->format),
  }));
  command.add(request->shared.share(request->time.options()));
  command.add(request->shared.share(request->map_options.options()));
  return command;
}

}  // namespace gridpath::cli
