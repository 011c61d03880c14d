#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include "files/file_error.hpp"
#include "files/text.hpp"
#include "formats/line_reader.hpp"
#include "grid/extent.hpp"

namespace gridpath {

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
