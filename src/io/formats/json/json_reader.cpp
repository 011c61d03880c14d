#include "formats/json/json_reader.hpp"

#include <fmt/format.h>

#include <iterator>
#include <nlohmann/json.hpp>
#include <string>

namespace gridpath {
namespace {

constexpr std::string_view white_space = " \t\r\n";

/// Steps through the input and counts its lines. It refuses an overlong value or run of spaces.
class Cursor {
 public:
  Cursor(InputFile& input, Place& place, const JsonHandler* handler = nullptr)
      : input_(&input), place_(&place), handler_(handler) {}

  [[nodiscard]] bool at_end() const { return input_->at_end(); }
  [[nodiscard]] char byte() const { return input_->pending().front(); }
  [[nodiscard]] const Place& place() const { return *place_; }

  void advance() {
    const auto passed = static_cast<unsigned char>(byte());
    place_->line += passed == '\n' ? 1 : 0;
    blank_bytes_ = passed <= ' ' ? blank_bytes_ + 1 : 0;
    input_->consume(1);
    if (++value_bytes_ % bytes_between_checks == 0) {
      check_limits();
    }
  }

  void start_next_value() { value_bytes_ = 0; }

 private:
  static constexpr std::size_t bytes_between_checks = 1024;

  void check_limits() const {
    if (blank_bytes_ > JsonReader::max_blank_bytes) {
      throw FileError(*place_,
                      fmt::format("the white space passes the limit of {} bytes; remove it",
                                  JsonReader::max_blank_bytes));
    }
    if (handler_ != nullptr && value_bytes_ > handler_->longest_value()) {
      throw FileError(*place_, fmt::format("a value is longer than the limit of {} bytes",
                                           handler_->longest_value()));
    }
  }

  InputFile* input_;
  Place* place_;
  const JsonHandler* handler_;
  std::size_t blank_bytes_ = 0;
  std::size_t value_bytes_ = 0;
};

/// Feeds the bytes of a `Cursor` to nlohmann/json. An iterator without a cursor marks the end.
struct ByteIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  Cursor* cursor = nullptr;

  char operator*() const { return cursor->byte(); }
  ByteIterator& operator++() {
    cursor->advance();
    return *this;
  }
  bool operator==(const ByteIterator&) const { return cursor->at_end(); }
};

class SaxAdapter {
 public:
  SaxAdapter(JsonHandler& handler, Cursor& cursor) : handler_(&handler), cursor_(&cursor) {}

  bool null() { return scalar(JsonScalar::null, "null"); }
  bool boolean(bool value) { return scalar(JsonScalar::boolean, value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return integer(fmt::format_int(value)); }
  bool number_unsigned(std::uint64_t value) { return integer(fmt::format_int(value)); }
  bool number_float(double, const std::string& text) { return scalar(JsonScalar::number, text); }
  bool string(const std::string& text) { return scalar(JsonScalar::string, text); }
  static bool binary(const nlohmann::json::binary_t&) { return false; }
  bool start_object(std::size_t) { return begin(false); }
  bool start_array(std::size_t) { return begin(true); }
  bool end_object() { return end(); }
  bool end_array() { return end(); }

  bool key(const std::string& text) {
    handler_->on_key(text);
    return go_on();
  }

  bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception& error) {
    const std::string_view message = error.what();
    if (cursor_->at_end() && message.find("unexpected '") == std::string_view::npos) {
      throw TruncatedJson(cursor_->place());
    }
    // This cuts the cause out of the library's message, dropping the position and the token.
    const std::size_t dash = message.find(" - ");
    const std::string_view cause = message.substr(dash == std::string_view::npos ? 0 : dash + 3);
    throw Error(
        fmt::format("this is not valid JSON: {:.200}", cause.substr(0, cause.find("; last"))));
  }

 private:
  bool go_on() {
    cursor_->start_next_value();
    return true;
  }

  bool scalar(JsonScalar kind, std::string_view text) {
    handler_->on_scalar(kind, text);
    return go_on();
  }

  bool integer(const fmt::format_int& text) {
    return scalar(JsonScalar::number, {text.data(), text.size()});
  }

  bool begin(bool is_array) {
    if (++depth_ > JsonReader::max_depth) {
      throw Error(fmt::format("the JSON nests deeper than the limit of {}", JsonReader::max_depth));
    }
    handler_->on_begin(is_array);
    return go_on();
  }

  bool end() {
    --depth_;
    handler_->on_end();
    return go_on();
  }

  JsonHandler* handler_;
  Cursor* cursor_;
  int depth_ = 0;
};

}  // namespace

JsonReader::JsonReader(InputFile& input) : input_(&input), place_{input.name(), 1} {
  input.skip(byte_order_mark);
}

std::optional<char> JsonReader::peek() {
  for (Cursor cursor(*input_, place_); !cursor.at_end(); cursor.advance()) {
    if (white_space.find(cursor.byte()) == std::string_view::npos) {
      return cursor.byte();
    }
  }
  return std::nullopt;
}

void JsonReader::read_value(JsonHandler& handler) {
  Cursor cursor(*input_, place_, &handler);
  SaxAdapter adapter(handler, cursor);
  locating_errors(place_, [&] {
    nlohmann::json::sax_parse(ByteIterator{&cursor}, ByteIterator{}, &adapter,
                              nlohmann::json::input_format_t::json, false);
  });
}

void JsonReader::read_document(JsonHandler& handler) {
  if (!peek()) {
    throw FileError({place_.file}, "the file is empty");
  }
  if (input_->pending().substr(0, 4).find('\0') != std::string_view::npos) {
    throw FileError(place_, not_utf8);
  }
  read_value(handler);
  if (peek()) {
    throw FileError(place_, "more text follows the end of the JSON");
  }
}

}  // namespace gridpath
