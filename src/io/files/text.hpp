#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/message.hpp"

namespace gridpath {

[[nodiscard]] std::string lowercase(std::string_view text);

/// Until none is left, so `to` must not hold `from`.
[[nodiscard]] std::string replace_all(std::string text, std::string_view from, std::string_view to);

/// `text` with U+FFFD for what is not UTF-8, as JSON records it.
[[nodiscard]] std::string valid_utf8(std::string_view text);

/// The same, and for U+FFFE and U+FFFF, which XML forbids too.
[[nodiscard]] std::string valid_characters(std::string_view text);

/// `words` as a POSIX shell command, each in quotes if it needs them. The command is one line of
/// printable, valid characters, whatever bytes the words hold.
[[nodiscard]] std::string shell_command(const std::vector<std::string>& words);

/// The number that all of `text` spells in decimal, if there is one and it fits.
template <class Number>
[[nodiscard]] std::optional<Number> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) {
    text.remove_prefix(1);
  }
  Number value{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  return error == std::errc{} && stop == end ? std::optional(value) : std::nullopt;
}

}  // namespace gridpath
