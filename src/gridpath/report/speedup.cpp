#include "gridpath/report/speedup.hpp"

#include <algorithm>
#include <span>

#include "gridpath/bench/statistics.hpp"

namespace gridpath {
namespace {

constexpr std::size_t max_blocks = 400;
constexpr std::size_t resamples = 1000;

}  // namespace

void PairedTimes::add(Nanoseconds baseline, Nanoseconds rival, Random& random) {
  const Block pair{static_cast<double>(baseline), static_cast<double>(rival)};
  (blocks_.size() < max_blocks ? blocks_.emplace_back() : blocks_[random.below(max_blocks)])
      .add(pair);
  total_.add(pair);
  ++count_;
}

double PairedTimes::saving() const {
  return (total_.baseline - total_.rival) / static_cast<double>(count_);
}

std::optional<Estimate> PairedTimes::speedup(std::uint64_t seed) const {
  if (total_.rival <= 0) {
    return std::nullopt;
  }
  Random random(seed);
  std::vector<double> ratios(resamples);
  for (double& ratio : ratios) {
    Block sum;
    for (std::size_t draw = 0; draw < blocks_.size(); ++draw) {
      sum.add(blocks_[random.below(blocks_.size())]);
    }
    ratio = sum.baseline / std::max(sum.rival, 1.0);
  }
  return Estimate{.value = total_.baseline / total_.rival,
                  .low = nth_smallest(std::span(ratios), resamples / 40),
                  .high = nth_smallest(std::span(ratios), resamples - 1 - (resamples / 40))};
}

}  // namespace gridpath
