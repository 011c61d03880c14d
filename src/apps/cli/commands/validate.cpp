#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <memory>

#include "bench/replay.hpp"
#include "bench/validation.hpp"
#include "cli/commands/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/options/crowd_options.hpp"
#include "cli/options/run_options.hpp"
#include "cli/options/search_options.hpp"
#include "cli/options/values.hpp"
#include "cli/output/answers.hpp"
#include "formats/queries/mapf_files.hpp"
#include "report/json.hpp"
#include "simulate/instance_record.hpp"
#include "simulate/outcomes.hpp"

namespace gridpath::cli {
namespace {

struct ValidateRequest {
  std::filesystem::path scenario;
  std::size_t agents = 0;
  std::filesystem::path solution;
  LifelongOptions lifelong;
  std::uint64_t seed = 1;
  PathsSettings paths;
  BenchSettings settings;
  MapOptions map_options;
  RunOptions run;
  bool has_moves = false;
  /// This names an option that was given and applies only to --paths. It is empty if none was.
  std::string option_for_paths;
  /// These are the options for a suggested rerun, without -o and --format, to keep the results.
  Words rerun_words;
};

RunRecord describe_validation(const ValidateRequest& request) {
  Words words{"gridpath", "validate", as_operand(request.scenario.string())};
  words.insert(words.end(), request.rerun_words.begin(), request.rerun_words.end());
  RunRecord run = request.run.describe(words, request.map_options);
  if (!request.solution.empty()) {
    run.solve_options.push_back(fmt::format("--seed={}", request.seed));
  }
  if (request.lifelong.is_lifelong) {
    run.solve_options.emplace_back("--lifelong");
  }
  return run;
}

/// Writes the records that `mapf` would for a solution, which is judged if the solver found one.
void write_instance(const ValidateRequest& request, const AgentScenario& scenario,
                    std::size_t agents, const MapfSolution& solution,
                    const std::optional<JudgedSolution>& judged) {
  const std::string name =
      request.paths.name.empty() ? request.solution.stem().string() : request.paths.name;
  const BenchCase bench_case = bench_case_of(request.scenario, scenario.map(), name);
  InstanceRecord record = judged ? instance_record(bench_case, judged->run, judged->fault)
                                 : InstanceRecord{.bench_case = bench_case,
                                                  .agents = agents,
                                                  .reason = "the solver found no solution"};
  record.time_ns = solution.time;
  if (const std::optional<int> ticks = record.ticks) {
    const auto per_tick =
        solution.time ? std::optional(*solution.time / std::max(*ticks, 1)) : std::nullopt;
    record.mean_tick_ns = solution.mean_tick ? solution.mean_tick : per_tick;
    record.worst_tick_ns = solution.worst_tick;
  } else if (record.is_solved) {
    record.first_solution_ns = solution.first_solution ? solution.first_solution : solution.time;
  }
  RunRecord run = describe_validation(request);
  run.algorithms = {bench_case.algorithm};
  run.reference = "none";
  const std::string key =
      fmt::format("{} {} {} {}", bench_case.family, bench_case.scenario, name, agents);
  run.plan_hash = XXH3_64bits(key.data(), key.size());
  BenchOutput output(request.run.target(true), 1);
  output.begin(run, 0);
  EndRecord counts;
  counts.count(record);
  output.on_record(record);
  output.on_record(counts);
  output.finish(counts);
}

void write_verdict(const ValidateRequest& request, const AgentScenario& scenario,
                   const JudgedSolution& judged) {
  const auto& [fault, run] = judged;
  const auto if_right = [is_right = !fault](auto figure) {
    return is_right ? Json(figure) : Json();
  };
  Json json{{"schema", schema_version},
            {"map", scenario.map().filename().string()},
            {"rules", gridpath::to_json(request.map_options.rules)},
            {"agents", run.units.size()},
            {"verdict", fault ? "wrong" : "ok"},
            {"reason", or_null(fault)},
            {"sum_of_costs", if_right(run.sum_of_costs)},
            {"lower_bound", if_right(run.lower_bound)},
            {"makespan", if_right(run.makespan)}};
  std::string text = labelled("verdict", fault ? "wrong" : "ok");
  if (run.is_lifelong) {
    json.update(
        {{"tasks_done", if_right(run.tasks_done())}, {"throughput", if_right(run.throughput())}});
  }
  if (fault) {
    text += labelled("reason", *fault);
  } else if (run.is_lifelong) {
    text += labelled("tasks", fmt::format("{} in {}, a throughput of {:.3f}", run.tasks_done(),
                                          counted(run.ticks, "tick"), run.throughput()));
  } else {
    text += labelled("cost", fmt::format("{:.10g}, over a lower bound of {:.10g}", run.sum_of_costs,
                                         run.lower_bound)) +
            labelled("makespan", std::to_string(run.makespan));
  }
  const bool is_json = output_format(request.run.format, request.run.output) == BenchFormat::json;
  write_file(request.run.output, is_json ? to_line(json) + '\n' : text);
}

Exit validate_solution(ValidateRequest& request) {
  const BenchFormat format = output_format(request.run.format, request.run.output);
  const bool wants_records =
      !request.paths.name.empty() || format == BenchFormat::jsonl || format == BenchFormat::csv;
  require_one_stdin({request.scenario, request.solution});
  request.map_options.load_for_scenarios();
  const AgentScenario scenario(request.scenario, request.settings.maps_folder, request.map_options,
                               request.lifelong.seed_of_tasks(request.seed));
  std::ranges::for_each(scenario.notes(), print_note);
  const std::size_t agents = request.agents == 0 ? scenario.rows().size() : request.agents;
  const World world = scenario.world_of(agents, request.map_options.rules);
  MapfSolution solution = read_mapf_solution(request.solution, agents);
  std::optional<JudgedSolution> judged;
  if (!solution.paths.empty()) {
    judged = judge_solution(world, std::move(solution.paths));
  }
  if (wants_records) {
    write_instance(request, scenario, agents, solution, judged);
  } else if (judged) {
    write_verdict(request, scenario, *judged);
  } else {
    throw FileError({request.solution.string()},
                    "there are no ticks, since the solver found no solution");
  }
  return judged && judged->fault ? Exit::no : Exit::yes;
}

Exit validate_paths(ValidateRequest& request) {
  require_one_stdin({request.scenario, request.paths.file});
  BenchSettings& settings = request.settings;
  settings.inputs = {request.scenario};
  request.map_options.load_for_scenarios();
  settings.rules = request.map_options.rules;
  settings.read = request.map_options.read;
  const Validation validation(settings, request.paths);
  if (request.map_options.take_rules_of_maps()) {
    settings.rules = request.map_options.rules;
    request.paths.require_support(settings.rules, Grid());
  }
  std::ranges::for_each(validation.plan().notes, print_note);
  std::ranges::for_each(validation.plan().warnings, print_warning);

  RunRecord run = describe_validation(request);
  run.algorithms = {validation.name()};
  run.reference = name_of(settings.reference);
  run.plan_hash = validation.plan().hash;
  BenchOutput output(request.run.target(), validation.plan().total_work);
  output.begin(run, 0);
  const EndRecord counts = validation.run(output);
  output.finish(counts);
  return counts.ok == counts.queries ? Exit::yes : Exit::no;
}

Exit validate(ValidateRequest& request) {
  const bool has_paths = !request.paths.file.empty();
  if (has_paths && request.solution.empty() && request.agents == 0 &&
      !request.lifelong.is_lifelong) {
    return validate_paths(request);
  }
  if (has_paths || request.solution.empty() ||
      (request.agents == 0 && !is_league_instance(request.scenario))) {
    throw Error(
        "give either --paths FILE, or --agents N and --solution FILE; see 'gridpath validate "
        "--help'");
  }
  if (!request.option_for_paths.empty()) {
    throw Error(fmt::format("{} is for --paths, not for --solution", request.option_for_paths));
  }
  if (!request.has_moves) {
    request.map_options.rules.moves = Moves::four;
  }
  return validate_solution(request);
}

std::vector<Option> options_for_paths(ValidateRequest& request) {
  PathsSettings& paths = request.paths;
  std::vector<Option> options{
      named_option("--promise", paths.promise, "What the paths are held to (default shortest)"),
      number_option("--bound", paths.bound, "Promise at most N times the shortest", 1),
      flag_option("--may-give-up", paths.may_give_up, "No path is not wrong where there is one"),
      named_option(
          "--form", paths.form,
          "Cells or turning points (default), cells joined at any angle, or points of the plane"),
      flag_option("--swap-xy", paths.swap_xy, "The points are [y,x], as rows and columns"),
      named_option("--reference", request.settings.reference,
                   "Where the right costs come from (default auto)"),
  };
  std::ranges::move(selection_options(request.settings), std::back_inserter(options));
  for (Option& option : options) {
    option = noting_use(option, [&request, name = option.names](const std::string&) {
      request.option_for_paths = name;
    });
  }
  return options;
}

std::vector<Option> options_for_maps(ValidateRequest& request) {
  std::vector<Option> options = request.map_options.options();
  Option& moves = *std::ranges::find(options, "--moves", &Option::names);
  moves = noting_use(moves, [&request](const std::string&) { request.has_moves = true; });
  moves.help = "Straight steps only, or diagonals too (default 8, but 4 with --solution)";
  return options;
}

}  // namespace

Command validate_command() {
  const auto request = std::make_shared<ValidateRequest>();
  Command command{
      .name = "validate",
      .summary = "Judge another program's paths, or its multi-agent solution",
      .example =
          "gridpath validate scenarios/town.scen --paths <(cut -sf5-8 scenarios/town.scen | "
          "gridpath solve maps/town.map --queries -) && "
          "gridpath simulate scenarios/rooms.scen --agents 5 --format mapf | gridpath "
          "validate scenarios/rooms.scen --agents 5 --solution -",
      .run = [request](const Words&) { return validate(*request); }};
  const auto add_noted = [&](std::vector<Option> options) {
    command.add(noted_in(request->rerun_words, std::move(options)));
  };
  command.add({required(path_option("SCENARIO", "FILE", request->scenario,
                                    "Its rows are the queries, or its first rows the agents"))});
  add_noted({path_option("--paths", "FILE", request->paths.file,
                         R"(A line {"id":0,"path":[[x,y],...]} for each row; - is stdin)")});
  add_noted({{"--name", "NAME", "The algorithm's name in the records (default: the file's)",
              [&paths = request->paths](const std::string& name) { paths.name = name; }}});
  add_noted(options_for_paths(*request));
  add_noted({
      number_option("--agents", request->agents, "How many the solution has", 1),
      path_option("--solution", "FILE", request->solution,
                  "A line 't:(x,y),(x,y),' for each tick; - is stdin"),
      request->lifelong.flag(),
      seed_option(request->seed),
      path_option("--maps", "DIR", request->settings.maps_folder,
                  "Look for the scenario's map here first"),
  });
  command.add({format_option(request->run.format),
               output_option(request->run.output, extensions_of<BenchFormat>())});
  add_noted(options_for_maps(*request));
  return command;
}

}  // namespace gridpath::cli
