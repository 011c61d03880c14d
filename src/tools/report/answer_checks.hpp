#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/records.hpp"

namespace gridpath {

/// These limits say by how much new results may be worse than old ones: 0.1 means 10%.
struct RegressionLimits {
  double cost = 0;
  std::optional<double> expanded;
  std::optional<double> time;
  /// True if any change in an answer's status, cost, path or node counts fails the comparison.
  bool exact = false;
};

enum class Check : std::uint8_t {
  missing,
  input,
  wrong,
  status,
  cost,
  expanded,
  exact,
  time,
  throughput
};

constexpr auto names_of(Check) {
  return std::to_array<std::string_view>(
      {"missing", "input", "wrong", "status", "cost", "expanded", "exact", "time", "throughput"});
}

/// Returns the words for an answer that fails the check, such as "dearer".
[[nodiscard]] std::string_view failure_of(Check check);

/// This says how an answer in the new results fails one check against the old results.
struct Violation {
  Check check;
  std::string detail;
  double severity = 0;
  /// For a path that costs too much, this is the most that it may cost.
  std::optional<double> most_cost;
};

/// This names a field that a check needs and a record does not have.
struct MissingField {
  Check check;
  /// This ends a message that begins "the old results" or "the new results": "have no path hashes".
  std::string_view detail;
};

/// Returns the first field that the record lacks for checking `limits`. A wrong answer needs none.
std::optional<MissingField> missing_field_in(const QueryRecord& record,
                                             const RegressionLimits& limits);

/// Returns every way in which a new answer is worse than the old one to the same query and map.
std::vector<Violation> violations_between(const QueryRecord& before, const QueryRecord& after,
                                          const RegressionLimits& limits);

/// Returns the first way in which a new MAPF result is worse than the old. Null means missing.
std::optional<Violation> violation_between(const InstanceRecord& before,
                                           const InstanceRecord* after,
                                           const RegressionLimits& limits);

}  // namespace gridpath
