#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/message.hpp"

namespace gridpath {

[[nodiscard]] std::string lowercase(std::string_view text);

/// Replaces `from` with `to` until no `from` is left, so `to` must not contain `from`.
[[nodiscard]] std::string replace_all(std::string text, std::string_view from, std::string_view to);

/// Returns `text` with U+FFFD in place of bytes that are not UTF-8, as JSON output records it.
[[nodiscard]] std::string valid_utf8(std::string_view text);

/// Returns `text` with U+FFFD in place of invalid UTF-8, and of U+FFFE and U+FFFF, which XML bans.
[[nodiscard]] std::string valid_characters(std::string_view text);

/// Returns `words` as a POSIX shell command, each in quotes if it needs them. The command is one
/// line of printable, valid characters, whatever bytes the words hold.
[[nodiscard]] std::string shell_command(const std::vector<std::string>& words);

/// Returns the number that all of `text` spells in decimal, or nothing if none fits in `Number`.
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
