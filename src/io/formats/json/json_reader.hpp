#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "files/file_error.hpp"
#include "files/input_file.hpp"

namespace gridpath {

enum class JsonScalar : std::uint8_t { null, boolean, number, string };

/// Receives the parts of a JSON value in order. The reader adds file and line to its `Error`s.
class JsonHandler {
 public:
  virtual ~JsonHandler() = default;
  virtual void on_begin(bool is_array) = 0;
  virtual void on_end() = 0;
  virtual void on_key(std::string_view key) = 0;
  /// Receives a scalar. `text` is a string's content, or any other scalar's spelling in JSON.
  virtual void on_scalar(JsonScalar kind, std::string_view text) = 0;
  /// Returns the most bytes that the next value may take, since the parser holds a value whole.
  [[nodiscard]] virtual std::size_t longest_value() const { return std::size_t{1} << 23; }
};

class TruncatedJson : public FileError {
 public:
  explicit TruncatedJson(const Place& place)
      : FileError(place, "the file ends in the middle of a value") {}
};

/// Streams one JSON value after another, so that memory does not grow with the file.
class JsonReader {
 public:
  static constexpr int max_depth = 64;
  static constexpr std::size_t max_blank_bytes = std::size_t{1} << 22;

  explicit JsonReader(InputFile& input);

  /// Skips white space, and returns the next byte unless the file ends.
  std::optional<char> peek();
  /// Consumes one value and nothing after it.
  void read_value(JsonHandler& handler);
  /// Reads the one value of a whole file.
  void read_document(JsonHandler& handler);

  [[nodiscard]] const Place& place() const { return place_; }

 private:
  InputFile* input_;
  Place place_;
};

}  // namespace gridpath
