#include "formats/common/line_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "files/text.hpp"

namespace gridpath {

std::optional<std::string_view> LineReader::next() {
  if (place_.line == 0) {
    input_->skip(byte_order_mark);
  } else if (after_carriage_return_) {
    break_before_ = input_->skip("\n") ? "\r\n" : "\r";
  } else {
    break_before_ = "\n";
  }
  if (input_->at_end()) {
    return std::nullopt;
  }
  const std::size_t length = find_line_end();
  const std::string_view line = input_->pending().substr(0, length);
  const std::string_view ending = input_->pending().substr(length, 1);
  after_carriage_return_ = ending == "\r";
  input_->consume(length + ending.size());
  if (++place_.line == 1 && line.find('\0') != std::string_view::npos) {
    throw FileError(place_, not_utf8);
  }
  return line;
}

std::optional<std::string_view> LineReader::next_with_more_than(std::string_view filler) {
  const std::size_t start = input_->offset();
  while (const auto line = next()) {
    if (line->find_first_not_of(filler) != std::string_view::npos) {
      return line;
    }
    if (input_->offset() - start > max_blank_bytes) {
      throw FileError(place_, fmt::format("the blank lines pass the limit of {} bytes; remove them",
                                          max_blank_bytes));
    }
  }
  return std::nullopt;
}

std::optional<std::string_view> LineReader::next_filled() {
  const std::optional<std::string_view> line = next_with_more_than(" \t");
  return line ? std::optional(trim(*line)) : std::nullopt;
}

/// Returns the length of the next line, and reads on until the whole line is pending.
std::size_t LineReader::find_line_end() {
  // Searching in small pieces keeps a search for LF from scanning far in a file that has only CR.
  constexpr std::size_t piece_size = 1024;
  std::size_t length = 0;
  while (length < input_->pending().size() || input_->read_more()) {
    const std::string_view piece = input_->pending().substr(length, piece_size);
    const std::string_view up_to_feed = piece.substr(0, piece.find('\n'));
    const std::size_t found = std::min(up_to_feed.size(), up_to_feed.find('\r'));
    length += found;
    if (length > max_line_bytes) {
      throw FileError({place_.file, place_.line + 1},
                      fmt::format("the line is longer than the limit of {} bytes", max_line_bytes));
    }
    if (found < piece.size()) {
      break;
    }
  }
  return length;
}

}  // namespace gridpath
