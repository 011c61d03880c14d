#include "gridpath/formats/json_reader.hpp"

#include <fmt/format.h>

#include <iterator>
#include <nlohmann/json.hpp>
#include <string>

namespace gridpath {
namespace {

/// Feeds the parser, and counts lines on the way. One without a file marks the end.
struct ByteIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  InputFile* input = nullptr;
  Place* place = nullptr;

  char operator*() const { return input->pending().front(); }
  ByteIterator& operator++() {
    place->line += **this == '\n' ? 1 : 0;
    input->consume(1);
    return *this;
  }
  bool operator==(const ByteIterator&) const { return input->at_end(); }
};

/// The event interface of nlohmann/json.
class SaxAdapter {
 public:
  SaxAdapter(JsonHandler& handler, InputFile& input, const Place& place)
      : handler_(&handler), input_(&input), place_(&place) {}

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
    return true;
  }

  bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception& error) {
    const std::string_view message = error.what();
    if (input_->at_end() && message.find("unexpected '") == std::string_view::npos) {
      throw CutShort(*place_);
    }
    // The library's own position and its copy of the token stand around the cause.
    const std::size_t dash = message.find(" - ");
    const std::string_view cause = message.substr(dash == std::string_view::npos ? 0 : dash + 3);
    throw Error(
        fmt::format("this is not valid JSON: {:.200}", cause.substr(0, cause.find("; last"))));
  }

 private:
  bool scalar(JsonScalar kind, std::string_view text) {
    handler_->on_scalar(kind, text);
    return true;
  }

  bool integer(const fmt::format_int& text) {
    return scalar(JsonScalar::number, {text.data(), text.size()});
  }

  bool begin(bool is_array) {
    if (++depth_ > JsonReader::max_depth) {
      throw Error(fmt::format("the JSON nests deeper than the limit of {}", JsonReader::max_depth));
    }
    handler_->on_begin(is_array);
    return true;
  }

  bool end() {
    --depth_;
    handler_->on_end();
    return true;
  }

  JsonHandler* handler_;
  InputFile* input_;
  const Place* place_;
  int depth_ = 0;
};

}  // namespace

JsonReader::JsonReader(InputFile& input) : input_(&input), place_{input.name(), 1} {
  input.skip(byte_order_mark);
}

std::optional<char> JsonReader::peek() {
  for (ByteIterator next{input_, &place_}; !input_->at_end(); ++next) {
    if (std::string_view(" \t\r\n").find(*next) == std::string_view::npos) {
      return *next;
    }
  }
  return std::nullopt;
}

void JsonReader::read_value(JsonHandler& handler) {
  SaxAdapter adapter(handler, *input_, place_);
  locating_errors(place_, [&] {
    nlohmann::json::sax_parse(ByteIterator{input_, &place_}, ByteIterator{}, &adapter,
                              nlohmann::json::input_format_t::json, false);
  });
}

void JsonReader::read_document(JsonHandler& handler) {
  if (!peek()) {
    throw Error({place_.file}, "the file is empty");
  }
  read_value(handler);
  if (peek()) {
    throw Error(place_, "more text follows the end of the JSON");
  }
}

}  // namespace gridpath
