#include "report/record_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "files/text.hpp"
#include "report/columns.hpp"
#include "report/record_json.hpp"

namespace gridpath {
namespace {

Json without_type(const Record& record) {
  Json json = to_json(record);
  json.erase("type");
  return json;
}

/// Returns the "prepares", "passes", "skipped" and "summary" lists of the JSON output of `bench`.
Json closing_lists(std::span<const Record> records, std::span<const SummaryRow> rows) {
  Json lists{{"prepares", Json::array()},
             {"passes", Json::array()},
             {"skipped", Json::array()},
             {"summary", Json::array()}};
  for (const Record& record : records) {
    const auto type = to_json(record)["type"].get<std::string>();
    const auto* const section = std::ranges::find(document_sections, type, &DocumentSection::type);
    lists[std::string(section->key)].push_back(without_type(record));
  }
  for (const SummaryRow& row : rows) {
    lists["summary"].push_back(to_json(row));
  }
  return lists;
}

}  // namespace

void RecordWriter::append(const Record& record, std::string& text) {
  if (format_ == BenchFormat::text || format_ == BenchFormat::json) {
    summary_.add(record);
  }
  const auto* query = std::get_if<QueryRecord>(&record);
  if (query == nullptr) {
    text += text_for(record);
  } else if (format_ == BenchFormat::jsonl) {
    query_line_.append_json(*query, true, text);
    text += '\n';
  } else if (format_ == BenchFormat::json) {
    text.append(std::exchange(separator_, ",")) += '\n';
    query_line_.append_json(*query, false, text);
  } else if (format_ == BenchFormat::csv) {
    query_line_.append_csv(*query, text);
  }
}

std::string RecordWriter::text_for(const Record& record) {
  const auto* instance = std::get_if<InstanceRecord>(&record);
  if (format_ == BenchFormat::jsonl) {
    return to_line(to_json(record)) + '\n';
  }
  if (format_ == BenchFormat::csv) {
    if (std::holds_alternative<RunRecord>(record)) {
      return has_instances_ ? csv_header(without_type(InstanceRecord{})) : QueryLine::csv_header();
    }
    return instance != nullptr ? csv_row(without_type(record)) : "";
  }
  if (instance != nullptr) {
    instances_.push_back(*instance);
  }
  if (format_ == BenchFormat::json) {
    return write_json(record);
  }
  const auto* end = std::get_if<EndRecord>(&record);
  return end == nullptr ? "" : write_text(*end);
}

std::string RecordWriter::write_text(const EndRecord& end) {
  if (has_instances_) {
    return to_text(instance_table(instance_rows(instances_)));
  }
  Report report;
  for (const SummaryRow& row : summary_.rows()) {
    report.rows.push_back({.summary = row});
  }
  return fmt::format("{}\n{} checked: {} ok, {} wrong, {} bad_reference\n",
                     to_text(summary_table(report)), counted(end.queries, "answer"), end.ok,
                     end.wrong, end.bad_reference);
}

std::string RecordWriter::write_json(const Record& record) {
  const std::string line_end = has_instances_ ? "" : "\n";
  if (std::holds_alternative<RunRecord>(record)) {
    return fmt::format(R"({{"schema":{},"run":{},"{}":[)", schema_version,
                       to_line(without_type(record)), has_instances_ ? "instances" : "queries");
  }
  if (std::holds_alternative<InstanceRecord>(record)) {
    return std::exchange(separator_, ",") + to_line(without_type(record));
  }
  if (!std::holds_alternative<EndRecord>(record)) {
    deferred_.push_back(record);
    return "";
  }
  Json rest = has_instances_ ? Json::object({{"summary", instance_rows(instances_)}})
                             : closing_lists(deferred_, summary_.rows());
  rest["end"] = without_type(record);
  return fmt::format("{}],{}\n", line_end, to_line(rest).substr(1));
}

}  // namespace gridpath
