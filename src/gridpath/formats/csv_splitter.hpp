#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;  // NOLINT(readability-identifier-naming): libcsv's name.

namespace gridpath {

/// Splits lines into fields with libcsv, which deals with quotes and the spaces around fields.
class CsvSplitter {
 public:
  /// If the separator is a space, a run of spaces counts as one.
  explicit CsvSplitter(char separator);
  CsvSplitter(const CsvSplitter&) = delete;
  CsvSplitter& operator=(const CsvSplitter&) = delete;
  ~CsvSplitter();

  /// The fields of one line. They are valid until the next call.
  [[nodiscard]] std::span<const std::string_view> split(std::string_view line);

 private:
  static void on_field(void* data, std::size_t size, void* splitter) noexcept;

  char separator_;
  std::unique_ptr<csv_parser> parser_;
  std::string text_;
  std::size_t text_used_ = 0;
  std::vector<std::string_view> fields_;
};

}  // namespace gridpath
