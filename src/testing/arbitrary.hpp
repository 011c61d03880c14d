#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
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
  /// These keep alive the heights and the links to which the rules may point.
  std::shared_ptr<const Elevation> elevation;
  std::shared_ptr<const Links> links;

  [[nodiscard]] StepRules step_rules() const { return {grid, rules}; }
};

/// A property returns a description of what is wrong, or an empty string if it holds.
using Property = std::function<std::string(const Problem&)>;

/// Says which problems the code under test can take.
struct Limits {
  std::size_t most_free_cells = std::numeric_limits<std::size_t>::max();
  bool takes_slopes = false;
  /// True if the code takes links, cells that are not squares, and edges that meet.
  bool takes_any_graph = false;
};

/// Tries `property` on seeded problems of awkward shapes and every density, with units of several
/// sizes, and fails the running test with a shrunk counterexample.
void expect_always(Rules rules, bool with_costs, int cases, const Property& property,
                   Limits limits = {});

/// Returns the rules for 4 moves, and for 8 moves with each corner rule.
[[nodiscard]] std::vector<Rules> every_rule_set();

}  // namespace gridpath
