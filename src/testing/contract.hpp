#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "algorithms/choice.hpp"
#include "algorithms/common/algorithm.hpp"
#include "search/index.hpp"
#include "search/solver.hpp"
#include "testing/arbitrary.hpp"
#include "testing/fixtures.hpp"

namespace gridpath {

/// Returns the text of each algorithm choice to test: every algorithm, and its variants whose
/// arguments run different code.
std::vector<std::string> contenders();
std::vector<std::string> contenders_with(Feature feature);

std::string test_name(const testing::TestParamInfo<std::string>& info);

std::vector<Answer> ask_all(const Index& index, const Problem& problem,
                            std::uint64_t slice = Solver::unlimited);

class Contract : public testing::TestWithParam<std::string> {
 protected:
  /// A clause checks one requirement, and returns what is wrong or an empty string.
  using Clause = std::function<std::string(const AlgorithmChoice&, Index&, const Problem&)>;
  using CaseCount = std::function<int(Rules, bool with_costs)>;

  /// True if the algorithm under test refuses `Corners::one`. Such an algorithm supports few rule
  /// sets, so it gets more cases under each.
  static bool has_few_rule_sets();

  /// Expects `clause` to hold on random problems under each rule set that the algorithm supports,
  /// with and without terrain costs.
  static void expect_clause(int cases, const Clause& clause, std::optional<Feature> need = {});
  static void expect_clause(const CaseCount& cases, const Clause& clause,
                            std::optional<Feature> need = {});
};

}  // namespace gridpath
