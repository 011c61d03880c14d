#pragma once

#include <string>

#include "bench/given_answer.hpp"
#include "bench/plan.hpp"
#include "bench/recorder.hpp"
#include "formats/queries/given_paths.hpp"

namespace gridpath {

/// This verifies another program's answers to one scenario, and records them as `bench` would.
class Validation {
 public:
  /// Reads all input, so that bad input throws its `Error` before anything is written. `settings`
  /// must name no algorithms, and both arguments must outlive the object.
  Validation(const BenchSettings& settings, const PathsSettings& paths);

  [[nodiscard]] const Plan& plan() const { return plan_; }
  /// Returns the name that the records give the other program's algorithm.
  [[nodiscard]] std::string name() const;

  /// Gives the listener every record except the `RunRecord`, and returns the `EndRecord`.
  EndRecord run(BenchListener& listener) const;

 private:
  const BenchSettings* settings_;
  const PathsSettings* paths_;
  Promise promise_;
  Plan plan_;
  GivenPaths given_;
};

}  // namespace gridpath
