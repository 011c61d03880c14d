#pragma once

// The one table of the rules of movement. The command's flags, the keys of world files, Python's
// keywords, the JSON of results, the checks of limits and the key of a stored index all follow it.

#include <span>
#include <string_view>
#include <vector>

#include "gridpath/basics.hpp"

namespace gridpath {

/// Describes one number in `Rules`. An enum counts as the position of its value among its names.
struct RuleNumber {
  /// Messages call the number by these words, such as "the turn cost".
  std::string_view label;
  double low;
  double high;
  /// True if the number is a length or a cost in cells, which `--world` converts.
  bool is_length;
  double (*get)(Rules);
  void (*set)(Rules&, double);
};

/// Describes one member of `Rules`. Its default is the value that it has in `Rules{}`.
struct Rule {
  /// The member's name, such as "unit_size", which is also its keyword and its key in JSON.
  std::string_view name;
  std::string_view help;
  /// Most rules are one number, and the clearance is two.
  std::vector<RuleNumber> numbers;
  bool is_whole = false;
  // NOLINTBEGIN(readability-redundant-member-init): a row of the table may omit them.
  /// An enum's names stand here in the order of its values. Other rules have none.
  std::vector<std::string_view> choices{};
  // NOLINTEND(readability-redundant-member-init)
  /// The help shows this in place of a value that is not one of `choices`.
  std::string_view placeholder = "N";
  /// Returns false where the rule cannot change any path, as the corner rule cannot with 4 moves.
  /// No algorithm is refused a rule that has no effect.
  bool (*has_effect)(Rules rules, bool map_has_costs) = [](Rules, bool) { return true; };

  [[nodiscard]] bool is_default_in(Rules rules) const;
  /// Returns the position in `choices` of an enum's value.
  [[nodiscard]] std::size_t choice_in(Rules rules) const {
    return static_cast<std::size_t>(numbers.front().get(rules));
  }
};

/// Returns a row for each member of `Rules`, in the order of the members.
[[nodiscard]] std::span<const Rule> rule_table();

/// Throws an `Error` unless every rule lies within its limits.
void require_valid(Rules rules);

}  // namespace gridpath
