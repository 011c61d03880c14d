#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include "files/file_error.hpp"
#include "files/input_file.hpp"
#include "files/text.hpp"
#include "grid/extent.hpp"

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

/// Reads words between any white space. Its errors name no file or line, so the caller adds them.
class TokenReader {
 public:
  /// Starts with the words of `line`, which must be empty or the line that `lines` returned last.
  explicit TokenReader(LineReader& lines, std::string_view line = "")
      : lines_(&lines), words_(split_words(line)) {}

  [[nodiscard]] const Place& place() const { return lines_->place(); }
  [[nodiscard]] bool at_line_end() const { return position_ == words_.size(); }

  /// Returns the next word, or nothing at the file's end. It is valid until the next is read.
  [[nodiscard]] std::optional<std::string_view> next() {
    if (at_line_end()) {
      words_ = split_words(lines_->next_filled().value_or(""));
      position_ = 0;
    }
    return words_.empty() ? std::nullopt : std::optional(words_[position_++]);
  }

  /// Returns the next word. At the file's end it throws an `Error` that says `what` is missing.
  [[nodiscard]] std::string_view word(std::string_view what) {
    if (const std::optional<std::string_view> token = next()) {
      return *token;
    }
    throw Error(fmt::format("the file ends before {}", what));
  }

  void expect(std::string_view keyword) {
    if (const std::string_view token = word(quote(keyword)); lowercase(token) != keyword) {
      throw Error(fmt::format("expected {}, not {}", quote(keyword), quote(token)));
    }
  }

  [[nodiscard]] int whole(std::string_view what, int low = std::numeric_limits<int>::min()) {
    const std::string_view token = word(what);
    if (const std::optional<int> number = parse_number<int>(token); number && *number >= low) {
      return *number;
    }
    throw Error(fmt::format("{} cannot be {}", what, quote(token)));
  }

  /// Reads `height H width W`.
  [[nodiscard]] Extent extent() {
    expect("height");
    const int height = parse_side("height", word("the height"));
    expect("width");
    return {parse_side("width", word("the width")), height};
  }

 private:
  LineReader* lines_;
  std::vector<std::string_view> words_;
  std::size_t position_ = 0;
};

}  // namespace gridpath
