#include "report/speedup.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <span>

#include "bench/statistics.hpp"

namespace gridpath {
namespace {

constexpr std::size_t max_blocks = 400;
constexpr std::size_t resamples = 1000;

/// Returns the chance that Student's t lies within ±√degrees·tan(angle), by the finite series in
/// Abramowitz and Stegun, 26.7.
double student_share(double angle, std::size_t degrees) {
  const bool is_odd = degrees % 2 == 1;
  double term = is_odd ? std::cos(angle) : 1;
  double sum = 0;
  for (std::size_t power = degrees % 2; power + 2 <= degrees; power += 2) {
    sum += term;
    term *= std::pow(std::cos(angle), 2) * static_cast<double>(power + 1) /
            static_cast<double>(power + 2);
  }
  return is_odd ? (angle + (std::sin(angle) * sum)) * 2 / std::numbers::pi : std::sin(angle) * sum;
}

/// Returns the bound within which Student's t lies with the chance `confidence`.
double student_t(std::size_t degrees, double confidence) {
  double low = 0;
  double high = std::numbers::pi / 2;
  for (int halving = 0; halving < 40; ++halving) {
    const double middle = std::midpoint(low, high);
    (student_share(middle, degrees) < confidence ? low : high) = middle;
  }
  return std::sqrt(static_cast<double>(degrees)) * std::tan(high);
}

}  // namespace

GeometricMean geometric_mean(std::span<const double> ratios, double confidence) {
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
  const double margin =
      student_t(ratios.size() - 1, confidence) * std::sqrt(squares / (count - 1) / count);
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
