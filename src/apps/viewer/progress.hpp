#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "gridpath/error.hpp"
#include "report/json.hpp"

namespace gridpath::cli {

/// What a tab's request is doing, for other threads to read and to cancel.
class SharedProgress {
 public:
  /// Forgets a cancel that came too late for the request before.
  void reset() {
    const std::scoped_lock lock(mutex_);
    is_cancelled_ = false;
  }

  /// `fraction` is for a preparation; a search has none. Throws an `Error` after a cancel.
  void report(const std::string& algorithm, std::optional<double> fraction = std::nullopt) {
    const std::scoped_lock lock(mutex_);
    algorithm_ = algorithm;
    fraction_ = fraction;
    if (is_cancelled_) {
      throw Error("the request was cancelled", ErrorKind::cancelled);
    }
  }

  void cancel() {
    const std::scoped_lock lock(mutex_);
    is_cancelled_ = true;
  }

  [[nodiscard]] Json to_json() const {
    const std::scoped_lock lock(mutex_);
    return {{"algorithm", algorithm_}, {"fraction", or_null(fraction_)}};
  }

 private:
  mutable std::mutex mutex_;
  /// Empty for the field.
  std::string algorithm_;
  std::optional<double> fraction_;
  bool is_cancelled_ = false;
};

}  // namespace gridpath::cli
