#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/line_reader.hpp"

struct csv_parser;  // NOLINT(readability-identifier-naming): libcsv's name.

namespace gridpath {

using CsvFields = std::span<const std::string_view>;

/// A line whose fields are all empty has only these characters.
inline constexpr std::string_view csv_filler = " \t;,\"";

/// Drops the field that a separator at the end of a line makes.
[[nodiscard]] inline CsvFields without_last_if_empty(CsvFields fields) {
  return fields.size() > 1 && fields.back().empty() ? fields.first(fields.size() - 1) : fields;
}

/// Splits lines into fields with libcsv, which deals with quotes and the spaces around fields.
class CsvSplitter {
 public:
  /// If the separator is a space, a run of spaces counts as one.
  explicit CsvSplitter(char separator);
  CsvSplitter(const CsvSplitter&) = delete;
  CsvSplitter& operator=(const CsvSplitter&) = delete;
  ~CsvSplitter();

  /// Returns the fields of `line`. They are valid until the next call, and only while `line` is.
  [[nodiscard]] CsvFields split(std::string_view line);

  /// Returns the fields of the record that starts with `line`, reading more from `lines` while a
  /// quote is open. Quoted text is kept as it is, with its outer spaces and its line ends.
  [[nodiscard]] CsvFields split_record(std::string_view line, LineReader& lines);

 private:
  [[nodiscard]] bool ends_record(std::string_view line);
  void split_unquoted(std::string_view line);
  void split_quoted(std::string_view line);
  void add(std::string_view field);
  static void on_field(void* data, std::size_t size, void* splitter) noexcept;

  char separator_;
  std::unique_ptr<csv_parser> parser_;
  std::string record_;
  std::string text_;
  std::size_t text_used_ = 0;
  std::vector<std::string_view> fields_;
};

}  // namespace gridpath
