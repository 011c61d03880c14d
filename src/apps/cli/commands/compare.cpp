#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "cli/commands/commands.hpp"
#include "cli/common/command.hpp"
#include "cli/common/console.hpp"
#include "cli/options/values.hpp"
#include "files/file_registry.hpp"
#include "files/output_file.hpp"
#include "files/text.hpp"
#include "gridpath/error.hpp"
#include "report/bench_process.hpp"
#include "report/comparison.hpp"
#include "report/race.hpp"
#include "report/results.hpp"
#include "report/time_gate.hpp"

namespace gridpath::cli {
namespace {

/// These options say where and how a verdict is written.
struct VerdictOutput {
  std::filesystem::path junit;
  std::optional<ComparisonFormat> format;
  std::filesystem::path output = "-";

  [[nodiscard]] std::vector<Option> options() {
    return {output_option(junit, {"xml"}, "--junit", "Write JUnit XML here too"),
            format_option(format), output_option(output, extensions_of<ComparisonFormat>())};
  }

  [[nodiscard]] Exit write(const Comparison& comparison) const {
    std::ranges::for_each(comparison.warnings, print_warning);
    if (!junit.empty()) {
      write_file(junit, encode_junit(comparison));
    }
    write_file(output, encode_comparison(comparison, output_format(format, output)));
    if (comparison.verdict == Outcome::inconclusive) {
      return Exit::inconclusive;
    }
    return comparison.verdict == Outcome::pass ? Exit::yes : Exit::no;
  }
};

struct CompareRequest {
  std::filesystem::path before;
  std::filesystem::path after;
  RegressionLimits limits;
  VerdictOutput verdict;
};

struct RaceRequest {
  Race race{.run = run_bench_process};
  VerdictOutput verdict;
};

/// Returns a percentage such as "10%" as a fraction. The % sign is required, except after 0,
/// because a bare 0.1 could mean 10% or 0.1%.
double parse_percentage(std::string_view text) {
  const std::string_view number = trim(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)));
  const double percent = parse_number<double>(number).value_or(-1);
  if ((text != "0" && !text.ends_with('%')) || !std::isfinite(percent) || percent < 0) {
    throw Error(fmt::format("expected a percentage such as 10%, not {}", quote(text)));
  }
  return percent / 100;
}

template <class Target>
Option percentage_option(std::string name, Target& target, std::string help) {
  return {std::move(name), "P%", std::move(help),
          [&target](const std::string& text) { target = parse_percentage(text); }};
}

std::vector<Option> limit_options(RegressionLimits& limits, std::string time_help) {
  return {
      percentage_option("--max-cost", limits.cost, "How much dearer a path may be (default 0%)"),
      percentage_option("--max-expanded", limits.expanded,
                        "How many more nodes a query may expand"),
      percentage_option("--max-time", limits.time, std::move(time_help)),
      flag_option("--exact", limits.exact, "Fail on any change of path or counts")};
}

Exit compare(const CompareRequest& request) {
  if (request.before == "-" && request.after == "-") {
    throw Error("the old and the new results cannot both come from stdin");
  }
  const Results before = load_results({&request.before, 1});
  return request.verdict.write(
      compare_results(before, load_results({&request.after, 1}), request.limits));
}

Comparison race_with_progress(Race race) {
  ProgressBar progress("race");
  race.on_progress = [&](double share) { progress.show(share); };
  return run_race(race);
}

/// Only the two programs open the race's inputs, so an output that exists might be one of those.
void register_inputs(const RaceRequest& request) {
  std::ranges::for_each(request.race.programs, FileRegistry::register_input);
  if (std::filesystem::is_regular_file(request.verdict.output) ||
      std::filesystem::is_regular_file(request.verdict.junit)) {
    register_bench_inputs(request.race.arguments);
  }
}

Option program_option(std::string name, std::string& program, std::string help) {
  return required({std::move(name), "PROGRAM", std::move(help),
                   [&program](const std::string& text) { program = text; }});
}

}  // namespace

Command compare_command() {
  const auto request = std::make_shared<CompareRequest>();
  Command command{
      .name = "compare",
      .summary = "Fail if new results of bench are worse than old ones",
      .example =
          "gridpath bench scenarios/maze.scen -o old.jsonl && gridpath bench scenarios/maze.scen "
          "--format jsonl | gridpath compare old.jsonl - --exact",
      .options = {required(path_option("OLD", "FILE", request->before, "The results to hold to")),
                  required(path_option("NEW", "FILE", request->after,
                                       "The results to judge; - is stdin"))},
      .run = [request](const Words&) { return compare(*request); }};
  command.add(
      limit_options(request->limits, "How much slower an algorithm may be; needs bench --repeat"));
  command.add(request->verdict.options());
  return command;
}

Command race_command() {
  const auto request = std::make_shared<RaceRequest>();
  Race& race = request->race;
  Command command{
      .name = "race",
      .summary = "Run two builds by turns, and fail if the new one is slower or worse",
      .example = "gridpath race gridpath gridpath --max-time 100% -- scenarios/maze.scen -a jps",
      .options = {program_option("OLD", race.programs[0], "The gridpath to hold to"),
                  program_option("NEW", race.programs[1], "The gridpath to judge"),
                  {.names = "BENCH",
                   .value = "ARGUMENT",
                   .help = "After --, the scenarios and options for bench",
                   .set = [&race](const std::string& word) { race.arguments.push_back(word); },
                   .required = true,
                   .repeats = true},
                  number_option("--time-limit", race.seconds,
                                "Give up on the times after N seconds (default 60)", 0.001, 1e6)},
      .run = [request](const Words&) {
        register_inputs(*request);
        return request->verdict.write(race_with_progress(request->race));
      }};
  command.add(limit_options(race.limits, "How much slower an algorithm may be (default 10%)"));
  command.add(request->verdict.options());
  return command;
}

}  // namespace gridpath::cli
