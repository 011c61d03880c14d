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
  /// Consecutive blank lines may take this many bytes, so that an endless stream is refused.
  static constexpr std::size_t max_blank_bytes = std::size_t{1} << 22;

  explicit LineReader(InputFile& input) : input_(&input), place_{input.name()} {}

  /// Returns the next line without its ending. The line is valid until the next call.
  std::optional<std::string_view> next();
  /// Returns the next line that has a character which is not in `filler`.
  std::optional<std::string_view> next_with_more_than(std::string_view filler);
  /// Returns the next line that is not blank, without its outer spaces.
  std::optional<std::string_view> next_filled();

  /// Returns the line ending that came just before the line returned last.
  [[nodiscard]] std::string_view break_before() const { return break_before_; }

  /// Returns the file's name and the number of the line returned last.
  [[nodiscard]] const Place& place() const { return place_; }

 private:
  std::size_t find_line_end();

  InputFile* input_;
  Place place_;
  bool after_carriage_return_ = false;
  std::string_view break_before_;
};

}  // namespace gridpath
