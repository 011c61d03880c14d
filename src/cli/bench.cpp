#include <memory>

#include "cli/bench_output.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/search_options.hpp"
#include "cli/values.hpp"
#include "gridpath/bench/machine.hpp"
#include "gridpath/support/vector_level.hpp"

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
};

BucketRange parse_buckets(std::string_view text) {
  const std::vector<std::string_view> ends = split(text, '-');
  const std::optional<int> first = parse_number<int>(ends.front());
  const std::optional<int> last = parse_number<int>(ends.back());
  if (ends.size() > 2 || !first || !last || *first > *last) {
    throw Error(fmt::format("expected a rising range such as 10-20, not {}", quote(text)));
  }
  return {*first, *last};
}

RunRecord describe_run(const BenchSettings& settings, const Words& words) {
  return {.version = std::string(version()),
          .compiler = std::string(compiler_name()),
          .cpu = cpu_name(),
          .vector_level = std::string(name_of(vector_level())),
          .command = shell_command(words),
          .rules = settings.rules,
          .path = settings.query.output,
          .repeat = settings.repeat,
          .threads = settings.threads};
}

Exit bench(BenchRequest& request, const Words& words) {
  BenchSettings& settings = request.settings;
  settings.rules = request.map_options.rules;
  settings.read = request.map_options.read;
  settings.choices = request.search.choices(settings.rules);
  settings.query.output = request.search.path;
  settings.cache = request.search.cache;

  const Plan plan = make_plan(settings);
  for (const std::string& note : plan.notes) {
    print_note(note);
  }
  for (const std::string& warning : plan.warnings) {
    print_warning(warning);
  }
  for (const std::filesystem::path& input : plan.inputs) {
    refuse_to_overwrite(input, request.output);
  }
  BenchOutput output(request.output, output_format(request.format, request.output), plan.total_work,
                     request.map_options);
  output.on_record(describe_run(settings, words));
  const EndRecord counts = run_bench(plan, settings, output);
  output.finish(counts);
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
  command.add({{.names = "SCENARIO",
                .value = "FILE|FOLDER",
                .help = "Moving AI .scen files, or folders to search for them",
                .set = [&settings](const std::string& path) { settings.inputs.emplace_back(path); },
                .required = true,
                .repeats = true}});
  command.add(request->search.options());
  command.add({
      path_option("--maps", "DIR", settings.maps_folder, "Look for the maps here first"),
      named_option("--format", request->format, "Default: from the extension of -o, or text"),
      output_option(request->output),
      number_option("--every", settings.every, "Run only rows 0, N, 2N...", 1),
      {"--buckets", "A-B", "Run only these buckets",
       [&settings](const std::string& text) { settings.buckets = parse_buckets(text); }},
      number_option("--repeat", settings.repeat, "Passes; a query's time is its median (default 1)",
                    1, max_repeat),
      number_option("--threads", settings.threads, "Threads that share one index (default 1)", 1,
                    max_threads),
      named_option("--reference", settings.reference,
                   "Where the right costs come from (default auto)"),
  });
  command.add(request->map_options.options());
  return command;
}

}  // namespace gridpath::cli
