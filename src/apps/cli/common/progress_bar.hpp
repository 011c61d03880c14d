#pragma once

#include <string>

#include "support/clock.hpp"

namespace gridpath::cli {

/// A bar with the time left, on a terminal only. It goes away when the work is over.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// `fraction` runs from 0 to 1.
  void show(double fraction);

 private:
  std::string label_;
  bool enabled_;
  Nanoseconds began_;
  Nanoseconds last_shown_;
};

}  // namespace gridpath::cli
