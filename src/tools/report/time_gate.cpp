#include "report/time_gate.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "bench/statistics.hpp"

namespace gridpath {
namespace {

/// Comparing times needs this many passes of both old and new, as two may agree by chance.
constexpr std::size_t passes_needed = 3;

/// Two processes of one program may differ by this factor in all their passes, for reasons such as
/// the layout of memory.
constexpr double process_variation = 1.04;

void add_to(Estimate& sum, const Estimate& part) {
  sum = {sum.value + part.value, sum.low + part.low, sum.high + part.high};
}

}  // namespace

Outcome decide(const Estimate& ratio, double limit) {
  if (ratio.low > 1 + limit) {
    return Outcome::fail;
  }
  return ratio.high <= 1 + limit ? Outcome::pass : Outcome::inconclusive;
}

Estimate median_cpu_time(std::span<const PassRecord> passes) {
  std::vector<double> times;
  times.reserve(passes.size());
  for (const PassRecord& pass : passes) {
    times.push_back(static_cast<double>(pass.cpu_ns()));
  }
  // The count of times below the true median is binomial, with a deviation of half the root of n.
  const auto count = static_cast<double>(times.size());
  const auto outside =
      static_cast<std::size_t>(std::max(0.0, (count / 2) - std::sqrt(count) - 0.5));
  return {median(std::span(times)), nth_smallest(std::span(times), outside),
          nth_smallest(std::span(times), times.size() - 1 - outside)};
}

void TimeGate::add(std::span<const PassRecord> old_passes, std::span<const PassRecord> new_passes) {
  if (!old_passes.empty() && !new_passes.empty() &&
      old_passes.front().queries == new_passes.front().queries) {
    add_to(old_, median_cpu_time(old_passes));
    add_to(new_, median_cpu_time(new_passes));
    fewest_passes_ = std::min({fewest_passes_, old_passes.size(), new_passes.size()});
  }
}

std::optional<Estimate> TimeGate::ratio() const {
  if (old_.low <= 0) {
    return std::nullopt;
  }
  return Estimate{new_.value / old_.value, new_.low / old_.high / process_variation,
                  new_.high / old_.low};
}

Outcome TimeGate::decide(double limit) const {
  const std::optional<Estimate> slowdown = ratio();
  return slowdown && fewest_passes_ >= passes_needed ? gridpath::decide(*slowdown, limit)
                                                     : Outcome::inconclusive;
}

}  // namespace gridpath
