#pragma once

// Reads and writes the rules of `rule_table()` as users type them.

#include <string>
#include <string_view>
#include <vector>

#include "grid/rules.hpp"

namespace gridpath {

/// Returns the rule's flag, such as "--unit-size".
[[nodiscard]] std::string flag_of(const Rule& rule);

/// Returns the value that the rule has in `rules`, such as "forbid" or "4,2.5".
[[nodiscard]] std::string rule_text(const Rule& rule, Rules rules);

/// Sets the rule in `rules` from a text such as "forbid". Throws an `Error` for a bad value.
void parse_rule(const Rule& rule, std::string_view text, Rules& rules);

/// Returns a word such as "--moves=4" for each rule that is not at its default.
[[nodiscard]] std::vector<std::string> rule_options(Rules rules);

}  // namespace gridpath
