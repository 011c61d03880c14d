#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "generate/random.hpp"
#include "support/clock.hpp"

namespace gridpath {

/// An estimate is a value with its 95% interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

struct GeometricMean {
  double value = 0;
  /// These bound the 95% interval, by Student's t on the logarithms. One ratio gives no interval.
  std::optional<double> low;
  std::optional<double> high;
  std::size_t count = 0;
};

/// Returns the geometric mean of the ratios. They must be positive, and there must be at least one.
[[nodiscard]] GeometricMean geometric_mean(std::span<const double> ratios);

/// This collects the times of a baseline and of another algorithm on the same queries.
class PairedTimes {
 public:
  /// Adds one query's times. `random` sums many queries into 400 blocks, to bound memory and work.
  void add(Nanoseconds baseline, Nanoseconds candidate, Random& random);

  [[nodiscard]] std::size_t count() const { return count_; }
  /// Returns the mean time by which the other algorithm is faster than the baseline.
  [[nodiscard]] double saving() const;
  /// Returns baseline time over other time, with a bootstrap interval, or nothing if either is 0.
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
