#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "check/step_rules.hpp"

namespace gridpath {

/// This is one random test case: a map, rules, and queries that include blocked ends and
/// unreachable goals.
struct Problem {
  Grid grid;
  Rules rules;
  std::vector<Query> queries;

  [[nodiscard]] StepRules step_rules() const { return {grid, rules}; }
};

/// A property returns a description of what is wrong, or an empty string if it holds.
using Property = std::function<std::string(const Problem&)>;

/// Tries `property` on seeded problems of awkward shapes and every density, with units of several
/// sizes, and fails the running test with a shrunk counterexample.
void expect_always(Rules rules, bool with_costs, int cases, const Property& property,
                   std::size_t most_free_cells = std::numeric_limits<std::size_t>::max());

/// Returns the rules for 4 moves, and for 8 moves with each corner rule.
[[nodiscard]] std::vector<Rules> every_rule_set();

}  // namespace gridpath
