#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "report/comparison.hpp"

namespace gridpath {

/// This says which two programs to race, and on what.
struct Race {
  /// These are the old and the new program.
  std::array<std::string, 2> programs;
  /// These are the arguments of `bench`, as the user typed them.
  std::vector<std::string> arguments;
  RegressionLimits limits{.time = 0.1};
  double seconds = 60;
  /// This runs `bench` in one of the programs. It returns nothing if that takes over `seconds`.
  std::function<std::optional<Results>(const std::string& program,
                                       const std::vector<std::string>& arguments, double seconds)>
      run;
  /// This is told the share of the time limit that has passed.
  std::function<void(double)> on_progress = [](double) {};
  Clock clock = steady_now;
};

/// Compares the two programs' answers to all the queries. Then it times them by turns on samples of
/// the queries, until each algorithm's time passes or fails, or the time limit is reached.
[[nodiscard]] Comparison run_race(const Race& race);

}  // namespace gridpath
