#include <memory>

#include "bench/parameter_sweep.hpp"
#include "bench/runner.hpp"
#include "cli/commands/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/options/map_options.hpp"
#include "cli/options/parser.hpp"
#include "cli/options/run_options.hpp"
#include "cli/options/search_options.hpp"
#include "cli/options/values.hpp"
#include "cli/output/bench_output.hpp"

namespace gridpath::cli {
namespace {

constexpr std::size_t max_threads = 1024;
constexpr std::size_t max_repeat = 100'000;

struct BenchRequest {
  BenchSettings settings;
  MapOptions map_options;
  SearchOptions search;
  RunOptions run;
  Words sweeps;
};

RunRecord describe_run(const BenchRequest& request, const Plan& plan, const Words& words) {
  const BenchSettings& settings = request.settings;
  RunRecord run = request.run.describe(words, request.map_options);
  std::ranges::copy(request.search.to_words(), std::back_inserter(run.solve_options));
  run.path = settings.query.output;
  run.repeat = settings.repeat;
  run.threads = settings.threads;
  run.algorithms = request.search.algorithms;
  run.reference = name_of(settings.reference);
  run.plan_hash = plan.hash;
  return run;
}

Plan plan_under_rules(BenchRequest& request) {
  request.settings.rules = request.map_options.rules;
  request.settings.choices.clear();
  request.settings.choose(request.search.algorithms, spell_as_flag);
  return make_plan(request.settings);
}

Plan announced_plan(BenchRequest& request) {
  Plan plan = plan_under_rules(request);
  if (request.map_options.take_rules_of_maps()) {
    plan = plan_under_rules(request);
  }
  if (plan.namesakes && request.run.resume) {
    throw Error(fmt::format("cannot resume: {}", *plan.namesakes));
  }
  if (plan.namesakes) {
    print_warning(*plan.namesakes);
  }
  std::ranges::for_each(plan.notes, print_note);
  std::ranges::for_each(plan.warnings, print_warning);
  return plan;
}

void complete_settings(BenchRequest& request) {
  BenchSettings& settings = request.settings;
  request.map_options.load_for_scenarios();
  settings.read = request.map_options.read;
  request.search.apply_to(settings.query);
  for (const std::string& sweep : request.sweeps) {
    request.search.algorithms = sweep_parameter(request.search.algorithms, sweep);
  }
  std::ignore = request.search.chosen(request.map_options.rules);
  settings.cache = request.search.cache;
  settings.shard = request.run.shard;
}

Exit bench(BenchRequest& request, const Words& words) {
  complete_settings(request);
  const BenchTarget target = request.run.target();
  const Plan plan = announced_plan(request);
  BenchOutput output(target, plan.total_work);
  const Resumption earlier = request.run.begin(describe_run(request, plan, words), output);
  const auto [counts, refusal] = run_bench(plan, request.settings, earlier.completed, output);
  output.finish(counts);
  if (refusal) {
    throw Error(*refusal);
  }
  return counts.ok == counts.queries ? Exit::yes : Exit::no;
}

Command command_for(const std::shared_ptr<BenchRequest>& request) {
  BenchSettings& settings = request->settings;
  Command command{.name = "bench",
                  .summary = "Run scenarios, check every answer and report the times",
                  .example = "gridpath bench scenarios -a astar,jps",
                  .run = [request](const Words& words) { return bench(*request, words); }};
  command.add({required(paths_option("SCENARIO", "FILE|FOLDER", settings.inputs,
                                     "Moving AI .scen files, or folders to search for them"))});
  command.add(request->search.options());
  command.add(
      {{.names = "--sweep",
        .value = "KEY=A,B,C",
        .help = "Run each algorithm that has this parameter with each value",
        .set = [&sweeps = request->sweeps](const std::string& text) { sweeps.push_back(text); },
        .repeats = true}});
  command.add({path_option("--maps", "DIR", settings.maps_folder, "Look for the maps here first")});
  command.add(selection_options(settings));
  command.add({
      number_option("--repeat", settings.repeat, "Passes; a query's time is its median (default 1)",
                    1, max_repeat),
      number_option("--threads", settings.threads, "Threads that share one index (default 1)", 1,
                    max_threads),
      named_option("--reference", settings.reference,
                   "Where the right costs come from (default auto)"),
  });
  command.add(request->run.options("Run only part I of N, split by map"));
  command.add(request->map_options.options());
  return command;
}

}  // namespace

Command bench_command() { return command_for(std::make_shared<BenchRequest>()); }

void register_bench_inputs(const Words& arguments) {
  const auto request = std::make_shared<BenchRequest>();
  set_options(command_for(request), arguments);
  complete_settings(*request);
  std::ignore = plan_under_rules(*request);
}

}  // namespace gridpath::cli
