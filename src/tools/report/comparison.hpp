#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/results.hpp"
#include "report/speedup.hpp"
#include "report/time_gate.hpp"

namespace gridpath {

/// By how much new results may be worse: 0.1 for 10%.
struct Limits {
  double cost = 0;
  std::optional<double> expanded;
  std::optional<double> time;
  /// Any change of path or counts fails.
  bool exact = false;
};

enum class Check : std::uint8_t { missing, input, wrong, status, cost, expanded, exact, time };

constexpr auto names_of(Check) {
  return std::to_array<std::string_view>(
      {"missing", "input", "wrong", "status", "cost", "expanded", "exact", "time"});
}

/// Such as "dearer".
[[nodiscard]] std::string_view failure_of(Check check);

/// A query that fails a check.
struct Offender {
  SeriesKey series;
  std::size_t id = 0;
  std::string detail;
  std::string replay;
  /// The worst has the highest.
  double severity = 0;
};

inline constexpr std::size_t offenders_to_name = 5;

/// The outcome of one check for one algorithm.
struct Finding {
  std::string algorithm;
  Check check = Check::missing;
  Outcome outcome = Outcome::pass;
  std::string summary;
  std::size_t offender_count = 0;
  /// The first few, worst first.
  std::vector<Offender> worst;
  /// For `Check::time`: new over old.
  std::optional<Estimate> ratio;
  /// Why the results do not allow this check to be made for every query. Empty if they do.
  std::string obstacle;
};

struct Comparison {
  Outcome verdict = Outcome::pass;
  /// The queries of the old results, and those that only the new ones have.
  std::size_t queries = 0;
  std::size_t added = 0;
  std::vector<Finding> findings;
  /// By algorithm, what its new queries took.
  std::map<std::string, double> seconds;
  std::vector<std::string> warnings;
};

/// The verdict is `pass` only if every check was made and passed. Throws an `Error` if the results
/// are incomplete, or if they lack what a check needs and no other check has failed.
Comparison compare_results(const Results& before, const Results& after, const Limits& limits);

}  // namespace gridpath
