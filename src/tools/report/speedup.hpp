#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "support/clock.hpp"
#include "support/random.hpp"

namespace gridpath {

/// An estimate is a value with its confidence interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

struct GeometricMean {
  double value = 0;
  /// `low` and `high` bound the interval, by Student's t on logarithms. One value gives none.
  std::optional<double> low;
  std::optional<double> high;
  std::size_t count = 0;
};

/// Returns the geometric mean of the ratios. They must be positive, and there must be at least one.
[[nodiscard]] GeometricMean geometric_mean(std::span<const double> ratios,
                                           double confidence = 0.95);

/// This collects the times of a baseline and of another algorithm on the same queries.
class PairedTimes {
 public:
  /// Adds one query's times. To bound memory and work, `random` pools the queries into 400 sums.
  void add(Nanoseconds baseline, Nanoseconds candidate, Random& random);

  [[nodiscard]] std::size_t count() const { return count_; }
  /// Returns the mean nanoseconds a query that the compared algorithm saves over the baseline.
  [[nodiscard]] double saving() const;
  /// Returns the baseline's total time over the compared algorithm's, with a bootstrap confidence
  /// interval, or nothing if either time is 0.
  [[nodiscard]] std::optional<Estimate> speedup(std::uint64_t seed) const;

 private:
  struct Block {
    double baseline = 0;
    double candidate = 0;

    void add(const Block& other) {
      baseline += other.baseline;
      candidate += other.candidate;
    }
  };

  std::vector<Block> blocks_;
  Block total_;
  std::size_t count_ = 0;
};

}  // namespace gridpath
