#include "gridpath/report/report.hpp"

#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/values.hpp"
#include "gridpath/files/output_file.hpp"
#include "gridpath/report/caveats.hpp"
#include "gridpath/report/report_output.hpp"
#include "gridpath/report/results.hpp"

namespace gridpath::cli {
namespace {

struct ReportRequest {
  std::vector<std::filesystem::path> files;
  ReportSettings settings;
  std::optional<ReportFormat> format;
  std::filesystem::path output = "-";
};

Exit report(ReportRequest& request) {
  if (request.files.empty()) {
    request.files = {"-"};
  }
  const Results results = load_results(request.files);
  if (!results.instances.empty()) {
    if (request.settings.baseline || request.settings.by != Grouping::algorithm) {
      throw Error(
          "the results of mapf are listed by map, planner and agents; leave out --by and "
          "--baseline");
    }
    const std::vector<std::string> warnings = gaps_in(results);
    std::ranges::for_each(warnings, print_warning);
    write_file(request.output, encode_instances(results.instances, warnings,
                                                output_format(request.format, request.output)));
    return Exit::yes;
  }
  const Report made = make_report(results, request.settings);
  std::ranges::for_each(made.warnings, print_warning);
  write_file(request.output, encode_report(made, output_format(request.format, request.output)));
  return Exit::yes;
}

}  // namespace

Command report_command() {
  const auto request = std::make_shared<ReportRequest>();
  ReportSettings& settings = request->settings;
  return {.name = "report",
          .summary = "Make tables from the results of bench or mapf",
          .example =
              "gridpath bench scenarios/caves.scen -a astar,jps --format jsonl | gridpath report "
              "--baseline astar",
          .options = {paths_option("RESULTS", "FILE", request->files,
                                   "JSON Lines, JSON or CSV from bench (default stdin)"),
                      named_option("--by", settings.by, "Default algorithm"),
                      {"--baseline", "NAME", "Give speed-ups over this algorithm",
                       [&settings](const std::string& name) { settings.baseline = name; }},
                      seed_option(settings.seed),
                      format_option(request->format),
                      output_option(request->output)},
          .run = [request](const Words&) { return report(*request); }};
}

}  // namespace gridpath::cli
