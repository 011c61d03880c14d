#pragma once

#include <array>
#include <string>
#include <vector>

#include "bench/records.hpp"
#include "report/query_line.hpp"
#include "report/summary.hpp"

namespace gridpath {

enum class BenchFormat : std::uint8_t { text, json, jsonl, csv };

constexpr auto names_of(BenchFormat) {
  return std::to_array<std::string_view>({"text", "json", "jsonl", "csv"});
}

/// This turns the records of `bench`, or with `has_instances` of `mapf`, into text as they come.
class RecordWriter {
 public:
  RecordWriter(BenchFormat format, bool has_instances)
      : format_(format), has_instances_(has_instances) {}

  /// Appends the next record to `text`. `RunRecord` comes first and `EndRecord` last.
  void append(const Record& record, std::string& text);

 private:
  /// Returns the text for any record but that of a query.
  [[nodiscard]] std::string text_for(const Record& record);
  [[nodiscard]] std::string write_text(const EndRecord& end);
  [[nodiscard]] std::string write_json(const Record& record);

  BenchFormat format_;
  bool has_instances_;
  QueryLine query_line_;
  Summary summary_;
  std::vector<InstanceRecord> instances_;
  /// JSON output writes answers at once, and keeps all other records here to write at the end.
  std::vector<Record> deferred_;
  const char* separator_ = "";
};

}  // namespace gridpath
