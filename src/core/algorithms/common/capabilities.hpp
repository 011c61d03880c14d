#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>

#include "grid/rules.hpp"

namespace gridpath {

/// Lists the rules and maps that an algorithm can honour. It is refused every rule that it does not
/// list, unless that rule is at its default, so a new rule is refused until someone lists it.
struct Capabilities {
  static constexpr std::uint32_t all_values = ~std::uint32_t{0};

  /// This maps each listed rule's name to a set of bits, one for each honoured value of an enum.
  std::map<std::string_view, std::uint32_t> rules;
  /// True if the algorithm takes maps with terrain costs.
  bool costs = false;
  /// True if several solvers may work at once.
  bool threads = true;
  /// An algorithm whose index grows too fast for large maps sets this limit.
  std::optional<std::size_t> most_free_cells;

  /// Returns a copy that lists one more rule.
  [[nodiscard]] Capabilities with(std::string_view rule) const;
  /// Returns a copy that does not list the rule.
  [[nodiscard]] Capabilities without(std::string_view rule) const;
  /// Returns a copy that honours only 8 moves that cut no corners.
  [[nodiscard]] Capabilities with_default_moves_only() const;

  /// True if the rule is listed, and the value at this position among its names is honoured.
  [[nodiscard]] bool honours(std::string_view rule, std::size_t choice = 0) const;
  /// Returns the first rule that is in effect and is not honoured, or null if there is none.
  [[nodiscard]] const Rule* refused_rule(Rules asked, bool map_has_costs) const;
};

/// Lists the rules under which all steps of one length cost the same.
[[nodiscard]] Capabilities on_plain_maps();
/// Lists the rules that an algorithm honours by taking its steps and their costs from `MoveGraph`.
[[nodiscard]] Capabilities on_terrain();

}  // namespace gridpath
