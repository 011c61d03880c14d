#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <optional>

#include "files/text.hpp"
#include "report/comparison.hpp"
#include "report/escape.hpp"
#include "report/json.hpp"
#include "report/speedup.hpp"
#include "report/table.hpp"
#include "report/time_gate.hpp"

namespace gridpath {
namespace {

bool is_worth_showing(const Finding& finding) {
  return finding.outcome != Outcome::pass || finding.check == Check::time;
}

std::string headline(const Comparison& comparison) {
  const std::string added =
      comparison.added == 0 ? "" : fmt::format(", and {} new", comparison.added);
  return fmt::format("{} compared{}", counted(comparison.queries, "answer"), added);
}

std::string describe(const FailedQuery& failure) {
  return fmt::format("{}/{} id {}: {}", failure.series.family, failure.series.scenario, failure.id,
                     failure.detail);
}

std::string failures_text(const Finding& finding) {
  std::string text;
  for (const FailedQuery& failure : finding.worst) {
    text += fmt::format("  {}\n    {}\n", printable(describe(failure)), printable(failure.replay));
  }
  return text;
}

std::string comparison_text(const Comparison& comparison) {
  std::string text;
  for (const Finding& finding : comparison.findings) {
    if (is_worth_showing(finding)) {
      text += fmt::format("{}: {}: {}\n{}", name_of(finding.outcome), printable(finding.algorithm),
                          finding.summary, failures_text(finding));
    }
  }
  return text +
         fmt::format("verdict: {} ({})\n", name_of(comparison.verdict), headline(comparison));
}

/// Returns the comparison as Markdown. Commands are in indented blocks, which need no escapes.
std::string comparison_markdown(const Comparison& comparison) {
  Table table{.header = {"algorithm", "check", "outcome", "finding"}, .name_columns = 4};
  std::string details;
  for (const Finding& finding : comparison.findings) {
    if (is_worth_showing(finding)) {
      table.rows.push_back({finding.algorithm, std::string(name_of(finding.check)),
                            std::string(name_of(finding.outcome)), finding.summary});
    }
    for (const FailedQuery& failure : finding.worst) {
      details += fmt::format("\nWith {} on {}\n\n    {}\n", markdown_text(finding.algorithm),
                             markdown_text(describe(failure)), printable(failure.replay));
    }
  }
  for (const std::string& warning : comparison.warnings) {
    details += fmt::format("\nWarning: {}\n", markdown_text(warning));
  }
  return fmt::format("## gridpath compare: {}\n\n{}.\n{}{}", name_of(comparison.verdict),
                     headline(comparison), table.rows.empty() ? "" : '\n' + to_markdown(table),
                     details);
}

Json finding_json(const Finding& finding) {
  Json worst = Json::array();
  for (const FailedQuery& failure : finding.worst) {
    worst.push_back({{"family", failure.series.family},
                     {"scenario", failure.series.scenario},
                     {"id", failure.id},
                     {"detail", failure.detail},
                     {"replay", failure.replay}});
  }
  const std::optional<Estimate>& ratio = finding.ratio;
  return {{"algorithm", finding.algorithm},
          {"check", name_of(finding.check)},
          {"outcome", name_of(finding.outcome)},
          {"summary", finding.summary},
          {"count", finding.failure_count},
          {"worst", worst},
          {"ratio", ratio ? Json(ratio->value) : Json()},
          {"ratio_low", ratio ? Json(ratio->low) : Json()},
          {"ratio_high", ratio ? Json(ratio->high) : Json()}};
}

Json comparison_json(const Comparison& comparison) {
  Json checks = Json::array();
  std::ranges::transform(comparison.findings, std::back_inserter(checks), finding_json);
  return {{"schema", schema_version},
          {"verdict", name_of(comparison.verdict)},
          {"queries", comparison.queries},
          {"added", comparison.added},
          {"checks", checks},
          {"warnings", comparison.warnings}};
}

/// Returns a check's duration for JUnit: its algorithm's total time split evenly among its checks.
double seconds_of(const Finding& finding, const Comparison& comparison) {
  const auto checks =
      std::ranges::count(comparison.findings, finding.algorithm, &Finding::algorithm);
  return comparison.seconds.at(finding.algorithm) / static_cast<double>(checks);
}

std::string junit_case(const Finding& finding, double seconds) {
  std::string body;
  if (finding.outcome == Outcome::inconclusive) {
    body = fmt::format(R"(<error message="{}"/>)", xml_text(finding.summary));
  } else if (finding.outcome == Outcome::fail) {
    body = fmt::format(R"(<failure message="{}">)", xml_text(finding.summary));
    for (const FailedQuery& failure : finding.worst) {
      body += fmt::format("{}\n  {}\n", xml_text(describe(failure)), xml_text(failure.replay));
    }
    body += "</failure>";
  }
  return fmt::format("    <testcase classname=\"{}\" name=\"{}\" time=\"{:.3f}\">{}</testcase>\n",
                     xml_text(finding.algorithm), name_of(finding.check), seconds, body);
}

}  // namespace

std::string encode_comparison(const Comparison& comparison, ComparisonFormat format) {
  if (format == ComparisonFormat::json) {
    return to_line(comparison_json(comparison)) + '\n';
  }
  return format == ComparisonFormat::text ? comparison_text(comparison)
                                          : comparison_markdown(comparison);
}

std::string encode_junit(const Comparison& comparison) {
  const auto count = [&](Outcome outcome) {
    return std::ranges::count(comparison.findings, outcome, &Finding::outcome);
  };
  std::string cases;
  double seconds = 0;
  for (const Finding& finding : comparison.findings) {
    cases += junit_case(finding, seconds_of(finding, comparison));
    seconds += seconds_of(finding, comparison);
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite name=\"gridpath compare\" tests=\"{}\" failures=\"{}\" errors=\"{}\" "
      "skipped=\"0\" time=\"{:.3f}\">\n{}  </testsuite>\n</testsuites>\n",
      comparison.findings.size(), count(Outcome::fail), count(Outcome::inconclusive), seconds,
      cases);
}

}  // namespace gridpath
