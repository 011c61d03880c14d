#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "gridpath/support/error.hpp"

namespace gridpath {

/// Reads UTF-8 text line by line from a file, or from stdin for the path `-`. Lines end in LF,
/// CRLF or CR, and a byte-order mark is dropped. It returns a line as soon as that has arrived, so
/// it serves pipes too.
class LineReader {
 public:
  static constexpr std::size_t max_line_bytes = std::size_t{1} << 20;

  explicit LineReader(const std::filesystem::path& path);
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;
  ~LineReader();

  /// The next line without its ending. It is valid until the next call.
  [[nodiscard]] std::optional<std::string_view> next();

  /// The next line that holds more than spaces, trimmed.
  [[nodiscard]] std::optional<std::string_view> next_filled();

  /// The file, and the line returned last.
  [[nodiscard]] const Place& place() const { return place_; }

  /// Calls `read`, and puts the current place before the message of any `Error` from it.
  template <class Read>
  auto locating_errors(Read read) const {
    try {
      return read();
    } catch (const Error& error) {
      throw Error(place_, error.what());
    }
  }

 private:
  [[nodiscard]] std::size_t find_line_end();
  [[nodiscard]] bool read_more();

  Place place_;
  int descriptor_;
  std::string buffer_;
  std::size_t begin_ = 0;
  bool after_carriage_return_ = false;
};

}  // namespace gridpath
