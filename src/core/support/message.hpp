#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gridpath {

[[nodiscard]] std::string_view trim(std::string_view text);

/// Returns the trimmed pieces between separators, empty ones included.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

/// Returns the pieces between runs of spaces and tabs.
[[nodiscard]] std::vector<std::string_view> split_words(std::string_view text);

/// Returns `text` with control characters spelled as `\xNN`, so that it cannot steer a terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// Returns a user's text for a message: printable, in quotes, and cut short if it is long.
[[nodiscard]] std::string quote(std::string_view text);

/// Returns a count with its noun, such as "1 row" or "2 rows".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

/// Returns the `int` or `double` that all of `text` spells, if it fits. The core cannot use the
/// quicker `parse_number`, because Apple's library long had no `from_chars` for doubles.
template <class Number>
[[nodiscard]] std::optional<Number> read_number(std::string_view text);

/// Returns the names with commas between them.
[[nodiscard]] std::string listed(std::span<const std::string_view> names);

[[nodiscard]] inline std::string_view text_of(std::string_view text) { return text; }
[[nodiscard]] std::string text_of(std::integral auto number) { return std::to_string(number); }
[[nodiscard]] std::string text_of(double number, int digits = 15);
[[nodiscard]] std::string join_pieces(std::initializer_list<std::string_view> pieces);

/// Returns texts and numbers joined into one string.
[[nodiscard]] std::string concat(const auto&... pieces) {
  return join_pieces({text_of(pieces)...});
}

}  // namespace gridpath
