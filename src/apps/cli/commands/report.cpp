#include "report/report.hpp"

#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/commands/commands.hpp"
#include "cli/common/command.hpp"
#include "cli/common/console.hpp"
#include "cli/options/values.hpp"
#include "files/output_file.hpp"
#include "report/report_output.hpp"
#include "report/results.hpp"

namespace gridpath::cli {
namespace {

struct ReportRequest {
  std::vector<std::filesystem::path> files;
  ReportSettings settings;
  std::optional<Grouping> by;
  TableLayout layout;
  bool is_for_paper = false;
  std::optional<ReportFormat> format;
  std::filesystem::path output = "-";
};

Exit report_instances(const ReportRequest& request, const Results& results, ReportFormat format) {
  if (request.layout.is_chosen() || !request.settings.algorithms.empty()) {
    throw Error(
        "the table of mapf has fixed columns; of the options for papers it takes only --booktabs");
  }
  if (request.settings.baseline || request.settings.by != Grouping::algorithm) {
    throw Error(
        "the results of mapf are listed by map, planner and agents; leave out --by and "
        "--baseline");
  }
  std::vector<std::string> warnings = gaps_in(results);
  std::ranges::move(differences_among(results.runs), std::back_inserter(warnings));
  for (const InstanceRecord& instance : results.instances) {
    if (instance.verdict == Verdict::wrong) {
      warnings.push_back(fmt::format("{} gave a wrong solution for {} with {}: {}",
                                     instance.bench_case.algorithm, instance.bench_case.scenario,
                                     counted(instance.agents, "agent"), instance.reason));
    }
  }
  std::ranges::for_each(warnings, print_warning);
  write_file(request.output,
             encode_instances(results.instances, warnings, format, request.layout.booktabs));
  return Exit::yes;
}

void complete_request(ReportRequest& request, ReportFormat format) {
  TableLayout& layout = request.layout;
  const bool is_table = format != ReportFormat::json && format != ReportFormat::github_benchmark;
  if (!is_table && !layout.columns.empty()) {
    throw Error(fmt::format("{} has fixed fields; leave out --columns", name_of(format)));
  }
  if (request.files.empty()) {
    request.files = {"-"};
  }
  if (request.is_for_paper) {
    layout.wide = layout.bold = layout.booktabs = true;
  }
  request.settings.by = request.by.value_or(layout.wide ? Grouping::map : Grouping::algorithm);
  check_layout(layout, request.settings);
}

Exit report(ReportRequest& request) {
  const ReportFormat format = output_format(request.format, request.output);
  complete_request(request, format);
  const Results results = load_results(request.files);
  if (!results.instances.empty()) {
    return report_instances(request, results, format);
  }
  const Report made = make_report(results, request.settings);
  std::ranges::for_each(made.warnings, print_warning);
  std::ranges::for_each(layout_warnings(made, request.layout), print_warning);
  write_file(request.output, encode_report(made, format, request.layout));
  return Exit::yes;
}

std::vector<std::string> parse_shown_algorithms(std::string_view text) {
  std::vector<std::string> names;
  for (const std::string_view name : split(text, ',')) {
    if (std::ranges::count(names, name) > 0) {
      throw Error(fmt::format("{} is named twice", quote(name)));
    }
    names.emplace_back(name);
  }
  return names;
}

std::vector<Option> layout_options(ReportRequest& request) {
  TableLayout& layout = request.layout;
  return {
      flag_option("--paper", request.is_for_paper, "Maps by algorithms: --wide --bold --booktabs"),
      {"--columns", "LIST",
       fmt::format("In order, each with a :UNIT if you like: {}", column_names()),
       [&layout](const std::string& text) { layout.columns = parse_columns(text); }},
      {"--algorithms", "LIST", "Show only these, in this order",
       [&request](const std::string& text) {
         request.settings.algorithms = parse_shown_algorithms(text);
       }},
      flag_option("--wide", layout.wide, "A row for each group, and a column for each algorithm"),
      flag_option("--bold", layout.bold, "Mark the best of each group"),
      flag_option("--booktabs", layout.booktabs, "LaTeX rules that need \\usepackage{booktabs}"),
  };
}

}  // namespace

Command report_command() {
  const auto request = std::make_shared<ReportRequest>();
  ReportSettings& settings = request->settings;
  Command command{
      .name = "report",
      .summary = "Make tables from the results of bench or mapf",
      .example =
          "gridpath bench scenarios/caves.scen scenarios/rooms.scen -a astar,jps --format jsonl | "
          "gridpath report "
          "--baseline astar --paper",
      .options = {paths_option("RESULTS", "FILE", request->files,
                               "JSON Lines, JSON or CSV from bench (default stdin)"),
                  named_option("--by", request->by, "Default algorithm, or map in a wide table"),
                  {"--baseline", "NAME", "Give speed-ups over this algorithm",
                   [&settings](const std::string& name) { settings.baseline = name; }},
                  seed_option(settings.seed),
                  format_option(request->format),
                  output_option(request->output, extensions_of<ReportFormat>())},
      .run = [request](const Words&) { return report(*request); }};
  command.add(layout_options(*request));
  return command;
}

}  // namespace gridpath::cli
