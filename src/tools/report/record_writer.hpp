#pragma once

#include <array>
#include <memory>
#include <string>

#include "bench/records.hpp"

namespace gridpath {

enum class BenchFormat : std::uint8_t { text, json, jsonl, csv };

constexpr auto names_of(BenchFormat) {
  return std::to_array<std::string_view>({"text", "json", "jsonl", "csv"});
}

/// Turns a run's records into one of the output formats, piece by piece.
class RecordWriter {
 public:
  virtual ~RecordWriter() = default;

  /// The text to append for the next record. The `run` record comes first and `end` last.
  [[nodiscard]] virtual std::string write(const Record& record) = 0;
};

[[nodiscard]] std::unique_ptr<RecordWriter> make_record_writer(BenchFormat format,
                                                               bool has_instances = false);

}  // namespace gridpath
