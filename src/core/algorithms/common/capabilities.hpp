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

  /// Maps each supported rule's name to a mask, with a bit for each supported value of its enum.
  std::map<std::string_view, std::uint32_t> rules;
  /// True if the algorithm takes maps with terrain costs.
  bool costs = false;
  /// True if several solvers may work at once.
  bool threads = true;
  /// If this is set, the algorithm refuses maps with more open cells, as its index grows too fast.
  std::optional<std::size_t> most_free_cells;

  /// Returns a copy that also supports every value of the movement rule named `rule`.
  [[nodiscard]] Capabilities with(std::string_view rule) const;
  /// Returns a copy that supports the movement rule named `rule` only at its default.
  [[nodiscard]] Capabilities without(std::string_view rule) const;
  /// Returns a copy that honours only 8 moves that cut no corners.
  [[nodiscard]] Capabilities with_default_moves_only() const;

  /// True if the rule named `rule` is supported with the value that has index `choice` in its enum.
  [[nodiscard]] bool honours(std::string_view rule, std::size_t choice = 0) const;
  /// Returns the first rule that is in effect and is not honoured, or null if there is none.
  [[nodiscard]] const Rule* refused_rule(Rules asked, bool map_has_costs) const;
};

/// Returns the support of an algorithm that needs all steps of one length to cost the same.
[[nodiscard]] Capabilities on_plain_maps();
/// Returns the support of an algorithm that takes all steps and their costs from `MoveGraph`.
[[nodiscard]] Capabilities on_terrain();
/// Returns the support of such an algorithm that also takes steps whose cost, or whose being legal,
/// depends on their direction.
[[nodiscard]] Capabilities on_slopes();
/// Returns the support of such an algorithm that also takes a graph which is not regular.
[[nodiscard]] Capabilities on_any_graph();

}  // namespace gridpath
