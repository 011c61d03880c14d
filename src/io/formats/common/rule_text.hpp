#pragma once

// Reads and writes the rules of `rule_table()`, and the values of options, as users type them.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "files/text.hpp"
#include "grid/rules.hpp"
#include "gridpath/error.hpp"

namespace gridpath {

/// Returns the position of `text` among `choices`. Throws an `Error` if it is none of them.
[[nodiscard]] inline std::size_t parse_choice(std::span<const std::string_view> choices,
                                              std::string_view text) {
  const auto choice = std::ranges::find(choices, text);
  if (choice == choices.end()) {
    throw Error(fmt::format("expected {}, not {}", fmt::join(choices, "|"), quote(text)));
  }
  return static_cast<std::size_t>(choice - choices.begin());
}

/// Returns the number that `text` spells. Throws an `Error` unless it is from `low` to `high`. The
/// message calls the number `label`, if that is not empty.
template <class Number>
[[nodiscard]] Number parse_number_in(std::string_view text, Number low, Number high,
                                     std::string_view label = {}) {
  const std::optional<Number> value = parse_number<Number>(trim(text));
  if (value && *value >= low && *value <= high) {
    return *value;
  }
  const bool is_open = high == std::numeric_limits<Number>::max();
  throw Error(fmt::format("expected a {}number from {} {}{}{}, not {}",
                          std::is_integral_v<Number> ? "whole " : "", low,
                          is_open ? "up" : fmt::format("to {}", high), label.empty() ? "" : " as ",
                          label, quote(text)));
}

/// Returns a setting as a flag: "unit_size" and "2" give "--unit-size 2".
[[nodiscard]] std::string spell_as_flag(std::string_view setting, std::string_view value = {});

/// Returns the value that the rule has in `rules`, such as "forbid" or "4,2.5".
[[nodiscard]] std::string rule_text(const Rule& rule, Rules rules);

/// Sets the rule in `rules` from a text such as "forbid". Throws an `Error` for a bad value.
void parse_rule(const Rule& rule, std::string_view text, Rules& rules);

/// Returns a word such as "--moves=4" for each rule that is not at its default, apart from
/// the arrays, whose files only the caller knows.
[[nodiscard]] std::vector<std::string> rule_options(Rules rules);

}  // namespace gridpath
