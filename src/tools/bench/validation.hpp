#pragma once

#include <string>

#include "bench/listener.hpp"
#include "bench/paths_settings.hpp"
#include "bench/plan.hpp"
#include "formats/given_paths.hpp"

namespace gridpath {

/// A run of `bench` on one scenario, whose answers come from another program's file.
class Validation {
 public:
  /// Reads everything once, so that bad input throws its `Error` before anything is written. The
  /// settings have no choices, and must outlive it.
  Validation(const BenchSettings& settings, const PathsSettings& paths);

  [[nodiscard]] const Plan& plan() const { return plan_; }
  /// What the records call the algorithm.
  [[nodiscard]] std::string name() const;

  /// Gives every record but the first, and returns the last.
  EndRecord run(BenchListener& listener) const;

 private:
  const BenchSettings* settings_;
  const PathsSettings* paths_;
  Promise promise_;
  Plan plan_;
  GivenPaths given_;
};

}  // namespace gridpath
