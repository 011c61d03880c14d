#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/records.hpp"
#include "report/comparison.hpp"

namespace gridpath {

/// What is wrong with a query's new result.
struct Offence {
  Check check;
  std::string detail;
  double severity = 0;
  /// For a path that is too dear: what it may cost.
  std::optional<double> most_cost;
};

/// A figure that a check needs and a record does not have.
struct Lack {
  Check check;
  /// Completes a sentence that begins with "the results".
  std::string_view detail;
};

/// Returns the first figure that `limits` ask about and the record lacks. A wrong answer needs
/// none.
std::optional<Lack> lack_in(const QueryRecord& record, const Limits& limits);

/// Holds two answers to the same query on the same map against each other.
std::vector<Offence> offences_between(const QueryRecord& before, const QueryRecord& after,
                                      const Limits& limits);

}  // namespace gridpath
