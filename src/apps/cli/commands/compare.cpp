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
#include "files/output_file.hpp"
#include "files/text.hpp"
#include "gridpath/error.hpp"
#include "report/comparison.hpp"
#include "report/results.hpp"
#include "report/time_gate.hpp"

namespace gridpath::cli {
namespace {

struct CompareRequest {
  std::filesystem::path before;
  std::filesystem::path after;
  Limits limits;
  std::filesystem::path junit;
  std::optional<ComparisonFormat> format;
  std::filesystem::path output = "-";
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

Exit compare(const CompareRequest& request) {
  if (request.before == "-" && request.after == "-") {
    throw Error("the old and the new results cannot both come from stdin");
  }
  const Results before = load_results({&request.before, 1});
  const Comparison comparison =
      compare_results(before, load_results({&request.after, 1}), request.limits);
  std::ranges::for_each(comparison.warnings, print_warning);
  if (!request.junit.empty()) {
    write_file(request.junit, encode_junit(comparison));
  }
  write_file(request.output,
             encode_comparison(comparison, output_format(request.format, request.output)));
  if (comparison.verdict == Outcome::inconclusive) {
    return Exit::inconclusive;
  }
  return comparison.verdict == Outcome::pass ? Exit::yes : Exit::no;
}

}  // namespace

Command compare_command() {
  const auto request = std::make_shared<CompareRequest>();
  Limits& limits = request->limits;
  return {
      .name = "compare",
      .summary = "Fail if new results of bench are worse than old ones",
      .example =
          "gridpath bench scenarios/maze.scen -o old.jsonl && gridpath bench scenarios/maze.scen "
          "--format jsonl | gridpath compare old.jsonl - --exact",
      .options = {required(path_option("OLD", "FILE", request->before, "The results to hold to")),
                  required(path_option("NEW", "FILE", request->after,
                                       "The results to judge; - is stdin")),
                  percentage_option("--max-cost", limits.cost,
                                    "How much dearer a path may be (default 0%)"),
                  percentage_option("--max-expanded", limits.expanded,
                                    "How many more nodes a query may expand"),
                  percentage_option("--max-time", limits.time,
                                    "How much slower an algorithm may be; needs bench --repeat"),
                  flag_option("--exact", limits.exact, "Fail on any change of path or counts"),
                  output_option(request->junit, {"xml"}, "--junit", "Write JUnit XML here too"),
                  format_option(request->format),
                  output_option(request->output, extensions_of<ComparisonFormat>())},
      .run = [request](const Words&) { return compare(*request); }};
}

}  // namespace gridpath::cli
