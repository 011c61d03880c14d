#include <memory>

#include "cli/bench_output.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/map_options.hpp"
#include "cli/search_options.hpp"
#include "cli/values.hpp"
#include "gridpath/bench/machine.hpp"
#include "gridpath/bench/runner.hpp"
#include "gridpath/report/resume.hpp"

namespace gridpath::cli {
namespace {

constexpr std::size_t max_threads = 1024;
constexpr std::size_t max_repeat = 100'000;

struct BenchRequest {
  BenchSettings settings;
  MapOptions map_options;
  SearchOptions search;
  std::optional<BenchFormat> format;
  std::filesystem::path output = "-";
  bool resume = false;
};

Shard parse_shard(std::string_view text) {
  constexpr std::size_t max_shards = 1'000'000;
  const std::vector<std::string_view> parts = split(text, '/');
  const Shard shard{parse_number<std::size_t>(parts.front()).value_or(0),
                    parse_number<std::size_t>(parts.back()).value_or(0)};
  if (parts.size() != 2 || shard.number < 1 || shard.number > shard.count ||
      shard.count > max_shards) {
    throw Error(fmt::format("expected I/N such as 2/8, with I from 1 to N, not {}", quote(text)));
  }
  return shard;
}

BucketRange parse_buckets(std::string_view text) {
  const std::vector<std::string_view> ends = split(text, '-');
  const std::optional<int> first = parse_number<int>(ends.front());
  const std::optional<int> last = parse_number<int>(ends.back());
  if (ends.size() > 2 || !first || !last || *first > *last) {
    throw Error(fmt::format("expected a rising range such as 10-20, not {}", quote(text)));
  }
  return {*first, *last};
}

RunRecord describe_run(const BenchRequest& request, const Plan& plan, const Words& words) {
  const BenchSettings& settings = request.settings;
  Words solve_options = request.map_options.to_words();
  std::ranges::copy(request.search.to_words(), std::back_inserter(solve_options));
  return {.version = std::string(version()),
          .compiler = std::string(compiler_name()),
          .cpu = cpu_name(),
          .vector_level = vector_level_name(),
          .command = shell_command(words),
          .rules = settings.rules,
          .path = settings.query.output,
          .repeat = settings.repeat,
          .threads = settings.threads,
          .algorithms = request.search.algorithms,
          .solve_options = solve_options,
          .reference = std::string(name_of(settings.reference)),
          .shard = settings.shard,
          .plan_hash = plan.hash};
}

Plan announced_plan(const BenchRequest& request) {
  Plan plan = make_plan(request.settings);
  if (plan.namesakes && request.resume) {
    throw Error(fmt::format("cannot resume: {}", *plan.namesakes));
  }
  if (plan.namesakes) {
    print_warning(*plan.namesakes);
  }
  std::ranges::for_each(plan.notes, print_note);
  std::ranges::for_each(plan.warnings, print_warning);
  return plan;
}

Resumption resume(const BenchRequest& request, const RunRecord& run) {
  Resumption earlier = inspect_for_resume(request.output, run);
  std::ranges::for_each(earlier.warnings, print_warning);
  print_note(fmt::format("{} holds {} already", request.output.string(),
                         counted(earlier.completed.counts().queries, "answer")));
  return earlier;
}

Exit bench(BenchRequest& request, const Words& words) {
  BenchSettings& settings = request.settings;
  settings.rules = request.map_options.rules;
  settings.read = request.map_options.read;
  request.search.apply_to(settings.query);
  settings.choose(request.search.chosen(settings.rules), spell_as_flag);
  settings.cache = request.search.cache;

  const BenchFormat format = output_format(request.format, request.output);
  if (request.resume && (request.output == "-" || format != BenchFormat::jsonl)) {
    throw Error("--resume continues a JSON Lines file; name it with -o FILE.jsonl");
  }
  if (request.resume) {
    refuse_compressed(request.output);
  }
  const Plan plan = announced_plan(request);
  const RunRecord run = describe_run(request, plan, words);
  BenchOutput output({request.output, format, request.resume}, plan.total_work);
  const Resumption earlier = request.resume ? resume(request, run) : Resumption();
  output.begin(run, earlier.kept_bytes);
  const auto [counts, refusal] = run_bench(plan, settings, earlier.completed, output);
  output.finish(counts);
  if (refusal) {
    throw Error(*refusal);
  }
  return counts.ok == counts.queries ? Exit::yes : Exit::no;
}

}  // namespace

Command bench_command() {
  const auto request = std::make_shared<BenchRequest>();
  BenchSettings& settings = request->settings;
  Command command{.name = "bench",
                  .summary = "Run scenarios, check every answer and report the times",
                  .example = "gridpath bench scenarios -a astar,jps",
                  .run = [request](const Words& words) { return bench(*request, words); }};
  command.add({required(paths_option("SCENARIO", "FILE|FOLDER", settings.inputs,
                                     "Moving AI .scen files, or folders to search for them"))});
  command.add(request->search.options());
  command.add({
      path_option("--maps", "DIR", settings.maps_folder, "Look for the maps here first"),
      format_option(request->format),
      output_option(request->output),
      number_option("--every", settings.every, "Run only the ids 0, N, 2N...", 1),
      {"--buckets", "A-B", "Run only these buckets",
       [&settings](const std::string& text) { settings.buckets = parse_buckets(text); }},
      number_option("--repeat", settings.repeat, "Passes; a query's time is its median (default 1)",
                    1, max_repeat),
      number_option("--threads", settings.threads, "Threads that share one index (default 1)", 1,
                    max_threads),
      named_option("--reference", settings.reference,
                   "Where the right costs come from (default auto)"),
      {"--shard", "I/N", "Run only part I of N, split by map",
       [&settings](const std::string& text) { settings.shard = parse_shard(text); }},
      flag_option("--resume", request->resume, "Continue the JSON Lines file that -o names"),
  });
  command.add(request->map_options.options());
  return command;
}

}  // namespace gridpath::cli
