#pragma once

#include <map>
#include <vector>

#include "bench/statistics.hpp"
#include "support/clock.hpp"

namespace gridpath {

/// Times whose percentiles are wanted, in bounded memory. Up to 100,000 are kept exactly. Past that
/// they are counted in classes, which rounds a percentile by less than 0.05%.
class TimeSample {
 public:
  void add(Nanoseconds time);

  // There must be at least one time.
  Nanoseconds median();
  /// The least time that `percent` of the times do not exceed.
  Nanoseconds percentile(std::size_t percent);

 private:
  Nanoseconds at_rank(std::size_t rank);

  std::size_t count_ = 0;
  std::vector<Nanoseconds> exact_;
  std::map<Nanoseconds, std::size_t> classes_;
};

}  // namespace gridpath
