#include "report/speedup.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "bench/statistics.hpp"

namespace gridpath {
namespace {

constexpr std::size_t max_blocks = 400;
constexpr std::size_t resamples = 1000;

/// Returns the 97.5th percentile of Student's t with these degrees of freedom, to four digits.
double student_t(std::size_t degrees) {
  constexpr std::array table{12.7062, 4.3027, 3.1824, 2.7764, 2.5706,
                             2.4469,  2.3646, 2.3060, 2.2622};
  if (degrees <= table.size()) {
    return table[degrees - 1];
  }
  const double share = 1 / static_cast<double>(degrees);
  return 1.959964 + (share * (2.372272 + (share * (2.822499 + (share * 2.555850)))));
}

}  // namespace

GeometricMean geometric_mean(std::span<const double> ratios) {
  const auto count = static_cast<double>(ratios.size());
  double mean = 0;
  for (const double ratio : ratios) {
    mean += std::log(ratio) / count;
  }
  if (ratios.size() == 1) {
    return {.value = ratios.front(), .count = 1};
  }
  double squares = 0;
  for (const double ratio : ratios) {
    squares += std::pow(std::log(ratio) - mean, 2);
  }
  const double margin = student_t(ratios.size() - 1) * std::sqrt(squares / (count - 1) / count);
  return {std::exp(mean), std::exp(mean - margin), std::exp(mean + margin), ratios.size()};
}

void PairedTimes::add(Nanoseconds baseline, Nanoseconds candidate, Random& random) {
  const Block pair{static_cast<double>(baseline), static_cast<double>(candidate)};
  (blocks_.size() < max_blocks ? blocks_.emplace_back() : blocks_[random.below(max_blocks)])
      .add(pair);
  total_.add(pair);
  ++count_;
}

double PairedTimes::saving() const {
  return (total_.baseline - total_.candidate) / static_cast<double>(count_);
}

std::optional<Estimate> PairedTimes::speedup(std::uint64_t seed) const {
  if (total_.candidate <= 0 || total_.baseline <= 0) {
    return std::nullopt;
  }
  Random random(seed);
  std::vector<double> ratios(resamples);
  for (double& ratio : ratios) {
    Block sum;
    for (std::size_t draw = 0; draw < blocks_.size(); ++draw) {
      sum.add(blocks_[random.below(blocks_.size())]);
    }
    ratio = sum.baseline / std::max(sum.candidate, 1.0);
  }
  return Estimate{.value = total_.baseline / total_.candidate,
                  .low = nth_smallest(std::span(ratios), resamples / 40),
                  .high = nth_smallest(std::span(ratios), resamples - 1 - (resamples / 40))};
}

}  // namespace gridpath
