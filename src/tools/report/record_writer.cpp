#include "report/record_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "files/text.hpp"
#include "report/csv_output.hpp"
#include "report/instances.hpp"
#include "report/record_json.hpp"
#include "report/summary_table.hpp"

namespace gridpath {
namespace {

class TextWriter final : public RecordWriter {
 public:
  std::string write(const Record& record) override {
    summary_.add(record);
    const auto* end = std::get_if<EndRecord>(&record);
    if (end == nullptr) {
      return "";
    }
    return fmt::format("{}\n{} checked: {} ok, {} wrong, {} bad_reference\n",
                       to_text(summary_table(summary_.rows())), counted(end->queries, "answer"),
                       end->ok, end->wrong, end->bad_reference);
  }

 private:
  Summary summary_;
};

class JsonLinesWriter final : public RecordWriter {
 public:
  std::string write(const Record& record) override { return to_line(to_json(record)) + '\n'; }
};

/// The queries, which are many, are streamed; the other lists follow them at the end.
class JsonWriter final : public RecordWriter {
 public:
  std::string write(const Record& record) override {
    summary_.add(record);
    Json json = to_json(record);
    const auto type = json["type"].get<std::string>();
    json.erase("type");
    if (type == "run") {
      return fmt::format(R"({{"schema":{},"run":{},"queries":[)", schema_version, to_line(json));
    }
    if (type == "query") {
      return std::exchange(separator_, ",\n") + to_line(json);
    }
    if (type == "end") {
      return closing(json);
    }
    rest_[std::string(std::ranges::find(document_sections, type, &DocumentSection::type)->key)]
        .push_back(json);
    return "";
  }

 private:
  std::string closing(const Json& end) {
    for (const SummaryRow& row : summary_.rows()) {
      rest_["summary"].push_back(to_json(row));
    }
    rest_["end"] = end;
    return fmt::format("\n],{}\n", to_line(rest_).substr(1));
  }

  Summary summary_;
  const char* separator_ = "\n";
  Json rest_{{"prepares", Json::array()},
             {"passes", Json::array()},
             {"skipped", Json::array()},
             {"summary", Json::array()}};
};

class CsvWriter final : public RecordWriter {
 public:
  std::string write(const Record& record) override {
    if (std::holds_alternative<RunRecord>(record)) {
      return csv_header(columns_of(QueryRecord{}));
    }
    return std::holds_alternative<QueryRecord>(record) ? csv_row(columns_of(record)) : "";
  }

 private:
  static Json columns_of(const Record& query) {
    Json json = to_json(query);
    json.erase("type");
    const Json in_plane = json.value("any_angle_reference", Json());
    json.erase("any_angle_reference");
    json.emplace("reason", nullptr);
    json["any_angle_reference"] = in_plane;
    return json;
  }
};

/// For the runs of `mapf`, which are few enough to keep.
class InstanceWriter final : public RecordWriter {
 public:
  explicit InstanceWriter(BenchFormat format) : format_(format) {}

  std::string write(const Record& record) override {
    Json json = to_json(record);
    json.erase("type");
    if (const auto* instance = std::get_if<InstanceRecord>(&record)) {
      instances_.push_back(*instance);
      document_["instances"].push_back(json);
      return format_ == BenchFormat::csv ? csv_row(json) : "";
    }
    if (std::holds_alternative<RunRecord>(record)) {
      document_ = {{"schema", schema_version}, {"run", json}, {"instances", Json::array()}};
      json = to_json(InstanceRecord{});
      json.erase("type");
      return format_ == BenchFormat::csv ? csv_header(json) : "";
    }
    document_.update({{"summary", instance_rows(instances_)}, {"end", json}});
    if (format_ == BenchFormat::text) {
      return to_text(instance_table(document_["summary"]));
    }
    return format_ == BenchFormat::json ? to_line(document_) + '\n' : "";
  }

 private:
  BenchFormat format_;
  std::vector<InstanceRecord> instances_;
  Json document_;
};

}  // namespace

std::unique_ptr<RecordWriter> make_record_writer(BenchFormat format, bool has_instances) {
  if (has_instances && format != BenchFormat::jsonl) {
    return std::make_unique<InstanceWriter>(format);
  }
  switch (format) {
    case BenchFormat::json:
      return std::make_unique<JsonWriter>();
    case BenchFormat::jsonl:
      return std::make_unique<JsonLinesWriter>();
    case BenchFormat::csv:
      return std::make_unique<CsvWriter>();
    case BenchFormat::text:
      break;
  }
  return std::make_unique<TextWriter>();
}

}  // namespace gridpath
