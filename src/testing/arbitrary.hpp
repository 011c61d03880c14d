#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "check/step_rules.hpp"

namespace gridpath {

/// A map, rules, and queries that include blocked ends and unreachable goals.
struct Problem {
  Grid grid;
  Rules rules;
  std::vector<Query> queries;

  [[nodiscard]] StepRules step_rules() const { return {grid, rules}; }
};

/// Returns what is wrong, or an empty text.
using Property = std::function<std::string(const Problem&)>;

/// Tries `property` on seeded problems of awkward shapes and every density, with units of several
/// sizes, and fails the running test with a shrunk counterexample.
void expect_always(Rules rules, bool with_costs, int cases, const Property& property,
                   std::size_t most_free_cells = std::numeric_limits<std::size_t>::max());

/// 4 moves, and 8 with each corner rule.
[[nodiscard]] std::vector<Rules> every_rule_set();

}  // namespace gridpath
