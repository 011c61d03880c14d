#include "report/report_output.hpp"

#include <fmt/format.h>

#include <variant>
#include <vector>

#include "gridpath/error.hpp"
#include "report/columns.hpp"
#include "report/json.hpp"
#include "report/record_json.hpp"
#include "report/summary.hpp"
#include "report/table.hpp"

namespace gridpath {
namespace {

Json rows_json(const Report& report) {
  Json rows = Json::array();
  for (const ReportRow& row : report.rows) {
    Json& json = rows.emplace_back(Json::object());
    if (report.settings.by != Grouping::algorithm) {
      json[std::string(name_of(report.settings.by))] =
          std::visit([](const auto& value) { return Json(value); }, row.group);
    }
    json.update(to_json(row.summary));
    json["compared"] = report.settings.baseline ? Json(row.compared) : Json();
    json["speedup"] = row.speedup ? Json(row.speedup->value) : Json();
    json["speedup_low"] = row.speedup ? Json(row.speedup->low) : Json();
    json["speedup_high"] = row.speedup ? Json(row.speedup->high) : Json();
    json["speedup_withheld"] = row.withheld;
    json["payoff_queries"] = or_null(row.payoff_queries);
  }
  return rows;
}

Json geomeans_json(const Report& report) {
  Json means = Json::array();
  for (const std::string& algorithm : report.algorithms) {
    if (const auto entry = report.geomeans.find(algorithm); entry != report.geomeans.end()) {
      const GeometricMean& mean = entry->second;
      means.push_back({{"algorithm", algorithm},
                       {"groups", mean.count},
                       {"speedup", mean.value},
                       {"speedup_low", or_null(mean.low)},
                       {"speedup_high", or_null(mean.high)}});
    }
  }
  return means;
}

std::string rows_csv(const Json& rows) {
  std::string text = csv_header(rows.front());
  for (const Json& row : rows) {
    text += csv_row(row);
  }
  return text;
}

/// Returns the report as the `customSmallerIsBetter` input of github-action-benchmark.
Json github_benchmark(const Report& report) {
  Json entries = Json::array();
  for (const ReportRow& row : report.rows) {
    const SummaryRow& summary = row.summary;
    const auto add = [&](std::string_view figure, std::string_view unit, const auto& value) {
      const std::string group =
          report.settings.by == Grouping::algorithm ? "" : group_name(row.group) + ' ';
      if (value) {
        entries.push_back({{"name", fmt::format("{}{} {}", group, summary.algorithm, figure)},
                           {"unit", unit},
                           {"value", *value},
                           {"extra", fmt::format("solved {}/{}, {} wrong", summary.solved,
                                                 summary.queries, summary.wrong)}});
      }
    };
    add("mean time", "ns", summary.time_mean_ns);
    add("expanded", "nodes", summary.expanded_mean);
  }
  return entries;
}

}  // namespace

std::string encode_instances(std::span<const InstanceRecord> instances,
                             std::span<const std::string> warnings, ReportFormat format,
                             bool booktabs) {
  const Json rows = instance_rows(instances);
  switch (format) {
    case ReportFormat::markdown:
      return to_markdown(instance_table(rows));
    case ReportFormat::latex:
      return to_latex(instance_table(rows), booktabs);
    case ReportFormat::csv:
      return rows_csv(rows);
    case ReportFormat::json:
      return to_line({{"schema", schema_version},
                      {"by", "agents"},
                      {"rows", rows},
                      {"warnings", warnings}}) +
             '\n';
    case ReportFormat::github_benchmark:
      throw Error("github-benchmark is for the results of bench, not of mapf");
    case ReportFormat::text:
      break;
  }
  return to_text(instance_table(rows));
}

std::string encode_report(const Report& report, ReportFormat format, const TableLayout& layout) {
  const auto table = [&] {
    return layout.is_chosen() ? paper_table(report, layout) : summary_table(report);
  };
  switch (format) {
    case ReportFormat::markdown:
      return to_markdown(table());
    case ReportFormat::latex:
      return to_latex(table(), layout.booktabs);
    case ReportFormat::csv:
      return layout.is_chosen() ? to_csv(table()) : rows_csv(rows_json(report));
    case ReportFormat::json:
      return to_line({{"schema", schema_version},
                      {"by", name_of(report.settings.by)},
                      {"baseline", or_null(report.settings.baseline)},
                      {"rows", rows_json(report)},
                      {"warnings", report.warnings},
                      {"geomeans", geomeans_json(report)}}) +
             '\n';
    case ReportFormat::github_benchmark:
      return to_line(github_benchmark(report)) + '\n';
    case ReportFormat::text:
      break;
  }
  return to_text(table());
}

}  // namespace gridpath
