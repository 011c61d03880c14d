#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "generate/random.hpp"
#include "support/clock.hpp"

namespace gridpath {

/// A figure with its 95% interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// The geometric mean of some ratios.
struct GeometricMean {
  double value = 0;
  /// Its 95% interval, by Student's t on the logarithms. One ratio gives none.
  std::optional<double> low;
  std::optional<double> high;
  std::size_t count = 0;
};

/// The ratios must be positive, and there must be at least one.
[[nodiscard]] GeometricMean geometric_mean(std::span<const double> ratios);

/// The times of a baseline and a rival on the same queries.
class PairedTimes {
 public:
  /// `random` deals a long list of queries into blocks, which keeps memory and work bounded.
  void add(Nanoseconds baseline, Nanoseconds rival, Random& random);

  [[nodiscard]] std::size_t count() const { return count_; }
  /// The mean time by which the rival is faster.
  [[nodiscard]] double saving() const;
  /// The ratio of total times, with a bootstrap interval. Nothing if either took no time.
  [[nodiscard]] std::optional<Estimate> speedup(std::uint64_t seed) const;

 private:
  struct Block {
    double baseline = 0;
    double rival = 0;

    void add(const Block& other) {
      baseline += other.baseline;
      rival += other.rival;
    }
  };

  std::vector<Block> blocks_;
  Block total_;
  std::size_t count_ = 0;
};

}  // namespace gridpath
