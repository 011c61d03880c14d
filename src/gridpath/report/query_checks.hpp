#pragma once

#include <string>
#include <vector>

#include "gridpath/bench/records.hpp"
#include "gridpath/report/comparison.hpp"

namespace gridpath {

/// What is wrong with a query's new result.
struct Offence {
  Check check;
  std::string detail;
  double severity = 0;
  /// For a path that is too dear: what it may cost.
  std::optional<double> most_cost;
};

/// Holds two answers to the same query on the same map against each other.
std::vector<Offence> offences_between(const QueryRecord& before, const QueryRecord& after,
                                      const Limits& limits);

}  // namespace gridpath
