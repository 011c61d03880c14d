#include "files/base64.hpp"

#include <utility>

namespace gridpath {
namespace {

constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace

std::string encode_base64(std::string_view bytes) {
  std::string text;
  unsigned bits = 0;
  int held = 0;
  for (const unsigned char byte : bytes) {
    bits = (bits << 8) | byte;
    for (held += 8; held >= 6; held -= 6) {
      text += base64_digits[(bits >> (held - 6)) & 63];
    }
  }
  if (held > 0) {
    text += base64_digits[(bits << (6 - held)) & 63];
  }
  return text.append(-text.size() % 4, '=');
}

std::optional<std::string> decode_base64(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  std::string bytes;
  unsigned bits = 0;
  int held = 0;
  for (const char letter : text.substr(0, text.find_last_not_of("= \t\r\n") + 1)) {
    if (const std::size_t digit = base64_digits.find(letter); digit != std::string_view::npos) {
      bits = (bits << 6) | digit;
      held += 6;
    } else if (blanks.find(letter) == std::string_view::npos) {
      return std::nullopt;
    }
    if (held >= 8) {
      held -= 8;
      bytes += static_cast<char>(bits >> held);
    }
  }
  return held == 6 ? std::nullopt : std::optional(std::move(bytes));
}

}  // namespace gridpath
