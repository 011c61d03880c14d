#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "bench/records.hpp"

namespace gridpath {

/// This writes query records as lines of text, and reads its own JSON Lines back. Result files hold
/// millions of them, so no tree of JSON is built, and the names are escaped once for all.
class QueryLine {
 public:
  /// Appends the record as a JSON object. `has_type` starts it with the key "type".
  void append_json(const QueryRecord& query, bool has_type, std::string& text);
  /// Appends the record as a row of CSV, with its line ending.
  void append_csv(const QueryRecord& query, std::string& text);
  [[nodiscard]] static std::string csv_header();

  /// If `text` starts with what `append_json` writes for a record that has the names of `query` and
  /// no reason, reads that record into `query` and returns its length. Otherwise it returns 0, and
  /// only the names of `query` are still valid.
  [[nodiscard]] std::size_t read_json(std::string_view text, QueryRecord& query);

 private:
  /// These are a record's names as they stand in a line, escaped and with any keys.
  struct EscapedNames {
    std::string scenario_to_map;
    std::string algorithm;
  };

  void escape_names(const BenchCase& names);

  BenchCase names_;
  EscapedNames json_;
  EscapedNames csv_;
};

}  // namespace gridpath
