#include "gridpath/formats/line_reader.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "gridpath/support/text.hpp"

namespace gridpath {

LineReader::LineReader(const std::filesystem::path& path)
    : place_{path == "-" ? "stdin" : path.string()},
      descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) {
    throw system_failure(place_.file, "open");
  }
}

LineReader::~LineReader() { close(descriptor_); }

std::optional<std::string_view> LineReader::next() {
  if (after_carriage_return_ && (begin_ < buffer_.size() || read_more()) &&
      buffer_[begin_] == '\n') {
    ++begin_;
  }
  const std::size_t length = find_line_end();
  if (begin_ == buffer_.size()) {
    return std::nullopt;
  }
  std::string_view line = std::string_view(buffer_).substr(begin_, length);
  after_carriage_return_ = buffer_[begin_ + length] == '\r';
  begin_ = std::min(begin_ + length + 1, buffer_.size());

  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (++place_.line == 1 && line.starts_with(byte_order_mark)) {
    line.remove_prefix(byte_order_mark.size());
  }
  if (place_.line == 1 && line.find('\0') != std::string_view::npos) {
    throw Error(place_, "this is not UTF-8 text; if it is UTF-16, save it again as UTF-8");
  }
  return line;
}

std::optional<std::string_view> LineReader::next_filled() {
  while (const auto line = next()) {
    if (!trim(*line).empty()) {
      return trim(*line);
    }
  }
  return std::nullopt;
}

/// The length of the line at `begin_`, reading on until its end or the file's is in the buffer.
std::size_t LineReader::find_line_end() {
  const auto ends_line = [](char letter) { return letter == '\n' || letter == '\r'; };
  std::size_t length = 0;
  do {
    const std::string_view rest = std::string_view(buffer_).substr(begin_ + length);
    length += std::ranges::find_if(rest, ends_line) - rest.begin();
    if (length > max_line_bytes) {
      throw Error({place_.file, place_.line + 1},
                  fmt::format("the line is longer than the limit of {} bytes", max_line_bytes));
    }
  } while (begin_ + length == buffer_.size() && read_more());
  return length;
}

bool LineReader::read_more() {
  constexpr std::size_t block = std::size_t{1} << 16;
  buffer_.erase(0, begin_);
  begin_ = 0;
  const std::size_t kept = buffer_.size();
  buffer_.resize(kept + block);
  const ssize_t count = read(descriptor_, &buffer_[kept], block);
  if (count < 0) {
    throw system_failure(place_.file, "read");
  }
  buffer_.resize(kept + count);
  return count > 0;
}

}  // namespace gridpath
