#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <memory>
#include <set>
#include <thread>

#include "bench/plan.hpp"
#include "cli/commands/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/options/crowd_options.hpp"
#include "cli/options/run_options.hpp"
#include "cli/options/search_options.hpp"
#include "cli/options/values.hpp"
#include "cli/output/bench_output.hpp"
#include "files/checksum.hpp"
#include "files/file_error.hpp"
#include "formats/queries/map_lookup.hpp"
#include "simulate/instance_record.hpp"
#include "simulate/run_checker.hpp"
#include "simulate/simulation.hpp"

namespace gridpath::cli {
namespace {

struct MapfRequest {
  std::vector<std::filesystem::path> inputs;
  std::vector<std::size_t> counts;
  Words planners;
  std::filesystem::path maps_folder;
  TimeOptions time;
  LifelongOptions lifelong;
  SimulationSettings settings;
  MapOptions map_options;
  RunOptions run;

  [[nodiscard]] AgentScenario load(const std::filesystem::path& path) {
    return {path, maps_folder, map_options, lifelong.seed_of_tasks(settings.planner.seed)};
  }
};

/// Returns the agent counts in a list such as "100,200" or "50:1000:50", sorted and distinct.
std::vector<std::size_t> parse_counts(std::string_view list) {
  constexpr std::size_t most = 1'000'000;
  std::vector<std::size_t> counts;
  for (const std::string_view item : split(list, ',')) {
    std::vector<std::size_t> parts;
    for (const std::string_view part : split(item, ':')) {
      parts.push_back(parse_number<std::size_t>(part).value_or(0));
    }
    const bool is_range = parts.size() == 3 && parts[0] <= parts[1];
    if ((parts.size() != 1 && !is_range) || std::ranges::min(parts) == 0 ||
        std::ranges::max(parts) > most) {
      throw Error(fmt::format(
          "expected numbers such as 100,200 or a range such as 50:1000:50, not {}", quote(item)));
    }
    for (std::size_t count = parts[0]; count <= parts[is_range ? 1 : 0]; count += parts.back()) {
      counts.push_back(count);
    }
  }
  std::ranges::sort(counts);
  counts.erase(std::unique(counts.begin(), counts.end()), counts.end());
  return counts;
}

struct Instance {
  std::filesystem::path scenario;
  BenchCase bench_case;
  std::size_t agents;
};

struct InstanceList {
  /// These are the instances to run: with --shard, only this process's share of them.
  std::vector<Instance> instances;
  std::uint64_t hash = 0;
};

/// Returns those of the requested numbers of agents for which the scenario has enough rows.
std::vector<std::size_t> counts_for(const MapfRequest& request, const AgentScenario& scenario,
                                    const std::filesystem::path& path) {
  const std::size_t rows = scenario.rows().size();
  if (!request.counts.empty()) {
    return {request.counts.begin(), std::ranges::upper_bound(request.counts, rows)};
  }
  if (!scenario.listed_tasks()) {
    throw FileError({path.string()}, "say with --agents how many of its rows to take");
  }
  return {rows};
}

/// Returns text that changes whenever the map, the agents or the tasks do.
std::string fingerprint_of(const AgentScenario& scenario, const std::optional<Tasks>& tasks) {
  std::string text =
      fmt::format("{} {}", hash_of(scenario.grid()),
                  encode_scenario({.rows = {scenario.rows().begin(), scenario.rows().end()}}));
  if (tasks) {
    text += fmt::format("{} {} ",
                        XXH3_64bits(tasks->cells.data(), std::span(tasks->cells).size_bytes()),
                        tasks->is_greedy);
  }
  return text;
}

/// Returns the instances to run. Every scenario and map is read now, so that a bad file cannot fail
/// in the middle of a long run.
InstanceList list_instances(MapfRequest& request) {
  InstanceList list;
  std::string contents;
  std::set<std::string> printed_notes;  // Several scenarios may share a map.
  std::size_t instance_count = 0;
  for (const std::filesystem::path& path : list_scenarios(request.inputs)) {
    const AgentScenario scenario = request.load(path);
    for (const std::string& note : scenario.notes()) {
      if (printed_notes.insert(note).second) {
        print_note(note);
      }
    }
    const std::vector counts = counts_for(request, scenario, path);
    const World largest = scenario.world_of(counts.empty() ? request.counts.front() : counts.back(),
                                            request.map_options.rules);
    if (counts.size() < request.counts.size()) {
      print_warning(fmt::format("{} has {}, so larger crowds are left out", path.string(),
                                counted(scenario.rows().size(), "row")));
    }
    contents += fingerprint_of(scenario, largest.tasks);
    for (const std::string& planner : request.planners) {
      require_planner({.name = planner, .spell = spell_as_flag}, largest);
      const BenchCase bench_case = bench_case_of(path, scenario.map(), planner);
      for (const std::size_t agents : counts) {
        contents += fmt::format("{} ", agents);
        if (instance_count++ % request.run.shard.count == request.run.shard.number - 1) {
          list.instances.push_back({path, bench_case, agents});
        }
      }
    }
  }
  list.hash = XXH3_64bits(contents.data(), contents.size());
  return list;
}

InstanceRecord run_instance(const MapfRequest& request, const AgentScenario& scenario,
                            const Instance& instance) {
  const World world = scenario.world_of(instance.agents, request.map_options.rules);
  SimulationSettings settings = request.settings;
  settings.planner.name = instance.bench_case.algorithm;
  const Nanoseconds began = steady_now();
  request.time.apply_to(settings.planner, began);
  const WorldRun run = simulate(world, settings);
  const Nanoseconds taken = steady_now() - began;
  InstanceRecord record = instance_record(instance.bench_case, run, check_run(world, run));
  record.time_ns = taken;
  if (run.is_lifelong) {
    record.mean_tick_ns = run.mean_tick_ns();
    record.worst_tick_ns = run.worst_tick_ns;
  } else if (record.is_solved) {
    record.first_solution_ns = run.first_solution_at.value_or(began) - began;
  }
  return record;
}

RunRecord describe_mapf_run(const MapfRequest& request, const InstanceList& list,
                            const Words& words) {
  RunRecord run = request.run.describe(words, request.map_options);
  run.algorithms = request.planners;
  run.threads = request.time.threads == 0 ? std::max(1U, std::thread::hardware_concurrency())
                                          : request.time.threads;
  run.plan_hash = list.hash;
  run.reference = "none";
  run.solve_options.push_back(fmt::format("--seed={}", request.settings.planner.seed));
  run.solve_options.push_back(fmt::format("--ticks={}", request.settings.most_ticks));
  if (request.lifelong.is_lifelong) {
    run.solve_options.emplace_back("--lifelong");
  }
  if (request.time.seconds) {
    run.solve_options.push_back(fmt::format("--time-limit={}", *request.time.seconds));
  }
  return run;
}

Exit run_instances(MapfRequest& request, const Words& words) {
  request.planners =
      request.planners.empty() ? Words{request.lifelong.default_planner()} : request.planners;
  request.lifelong.require_no_limit(request.time.seconds);
  request.settings.most_ticks = request.lifelong.most_ticks();
  const BenchTarget target = request.run.target(true);
  request.map_options.load_for_scenarios();
  const InstanceList list = list_instances(request);
  BenchOutput output(target, list.instances.size());
  const Resumption earlier = request.run.begin(describe_mapf_run(request, list, words), output);
  EndRecord counts = earlier.completed.counts();
  std::optional<std::pair<std::filesystem::path, AgentScenario>> loaded;
  for (const Instance& instance : list.instances) {
    if (earlier.completed.has(
            InstanceRecord{.bench_case = instance.bench_case, .agents = instance.agents})) {
      continue;
    }
    if (!loaded || loaded->first != instance.scenario) {
      loaded.emplace(instance.scenario, request.load(instance.scenario));
    }
    const InstanceRecord record = run_instance(request, loaded->second, instance);
    counts.count(record);
    output.on_record(record);
    output.on_progress(counts.queries);
  }
  output.on_record(counts);
  output.finish(counts);
  return counts.wrong == 0 ? Exit::yes : Exit::no;
}

}  // namespace

Command mapf_command() {
  const auto request = std::make_shared<MapfRequest>();
  request->map_options.rules.moves = Moves::four;
  Command command{
      .name = "mapf",
      .summary = "Run the multi-agent benchmark: each scenario, with more and more agents",
      .example =
          "gridpath generate agents maps/town.map -o crowd.scen && gridpath mapf crowd.scen "
          "--agents 20:100:40 --time-limit 0.2",
      .run = [request](const Words& words) { return run_instances(*request, words); }};
  command.add({
      required(paths_option("SCENARIO", "FILE|FOLDER", request->inputs,
                            "Their first rows are the agents, with 4 moves by default")),
      {"--agents", "LIST",
       "How many: such as 100,200 or 50:1000:50 (an instance has its own number)",
       [&counts = request->counts](const std::string& list) { counts = parse_counts(list); }},
      request->lifelong.flag(),
      {.names = "--planner",
       .value = "NAME",
       .help = "One or more of reserve (default), traffic (default with --lifelong), "
               "repair[:algorithm=NAME] and dstar",
       .set =
           [&planners = request->planners](const std::string& list) {
             for (const std::string_view name : split(list, ',')) {
               if (std::ranges::count(planners, name) == 0) {
                 planners.emplace_back(name);
               }
             }
           },
       .repeats = true,
       .suggestions = {"reserve", "traffic", "repair", "dstar"}},
      path_option("--maps", "DIR", request->maps_folder, "Look for the maps here first"),
      request->lifelong.ticks_option(),
      seed_option(request->settings.planner.seed),
  });
  command.add(request->time.options());
  command.add(request->run.options("Run only part I of N of the instances"));
  command.add(request->map_options.options());
  return command;
}

}  // namespace gridpath::cli
