#include "gridpath/report/time_gate.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "gridpath/support/statistics.hpp"

namespace gridpath {
namespace {

/// Two passes that agree may do so by luck.
constexpr std::size_t passes_needed = 3;

/// Load on a machine does not slow the yardstick and a search by quite the same factor. So much of
/// the yardstick's own change is not held against the new results.
constexpr double distrust_of_yardstick = 0.25;

}  // namespace

void TimeGate::Side::add(std::span<const PassRecord> passes) {
  std::vector<double> times;
  std::vector<double> yardsticks;
  for (const PassRecord& pass : passes) {
    yardsticks.push_back(static_cast<double>(pass.yardstick_ns));
    times.push_back(static_cast<double>(pass.time_ns) / yardsticks.back());
  }
  // These ranks lie about one standard error on either side of the median, whatever the noise.
  const auto count = static_cast<double>(times.size());
  const auto rank = static_cast<std::size_t>((count / 2) - (0.45 * std::sqrt(count)));
  time.value += median(std::span(times));
  time.low += nth_smallest(std::span(times), rank);
  time.high += nth_smallest(std::span(times), times.size() - 1 - rank);
  yardstick += median(std::span(yardsticks));
}

void TimeGate::add(std::span<const PassRecord> old_passes, std::span<const PassRecord> new_passes) {
  if (!old_passes.empty() && !new_passes.empty() &&
      old_passes.front().queries == new_passes.front().queries) {
    old_.add(old_passes);
    new_.add(new_passes);
    fewest_passes_ = std::min({fewest_passes_, old_passes.size(), new_passes.size()});
  }
}

std::optional<Estimate> TimeGate::ratio() const {
  if (old_.time.low <= 0) {
    return std::nullopt;
  }
  const double drift = std::max(new_.yardstick / old_.yardstick, old_.yardstick / new_.yardstick);
  return Estimate{.value = new_.time.value / old_.time.value,
                  .low = new_.time.low / old_.time.high / std::pow(drift, distrust_of_yardstick),
                  .high = new_.time.high / old_.time.low};
}

Outcome TimeGate::judge(double limit) const {
  const std::optional<Estimate> slowdown = ratio();
  if (!slowdown || fewest_passes_ < passes_needed) {
    return Outcome::inconclusive;
  }
  if (slowdown->low > 1 + limit) {
    return Outcome::fail;
  }
  return slowdown->high <= 1 + limit ? Outcome::pass : Outcome::inconclusive;
}

}  // namespace gridpath
