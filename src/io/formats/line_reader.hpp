#pragma once

#include <optional>
#include <string_view>

#include "files/file_error.hpp"
#include "files/input_file.hpp"

namespace gridpath {

/// Reads UTF-8 text line by line. Lines end in LF, CRLF or CR, and a byte-order mark is dropped. It
/// returns a line as soon as that has arrived, so it serves pipes too.
class LineReader {
 public:
  static constexpr std::size_t max_line_bytes = std::size_t{1} << 20;
  /// Of blank lines in a row, so that an endless stream of them is refused.
  static constexpr std::size_t max_blank_bytes = std::size_t{1} << 22;

  explicit LineReader(InputFile& input) : input_(&input), place_{input.name()} {}

  /// The next line without its ending. It is valid until the next call.
  std::optional<std::string_view> next();
  /// The next line that holds more than the letters of `filler`.
  std::optional<std::string_view> next_with_more_than(std::string_view filler);
  /// The next line that holds more than spaces, trimmed.
  std::optional<std::string_view> next_filled();

  /// What ended the line before the one returned last.
  [[nodiscard]] std::string_view break_before() const { return break_before_; }

  /// The file, and the line returned last.
  [[nodiscard]] const Place& place() const { return place_; }

 private:
  std::size_t find_line_end();

  InputFile* input_;
  Place place_;
  bool after_carriage_return_ = false;
  std::string_view break_before_;
};

}  // namespace gridpath
