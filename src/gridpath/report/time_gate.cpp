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

/// A pass that lost more than this share of its time was disturbed.
constexpr double harmless_loss = 0.03;

/// Work that takes turns on a core also empties its caches, so the time on the core, and the
/// yardstick, may each be this many times too long.
constexpr double worst_crowding = 2;

bool is_undisturbed(const PassRecord& pass) {
  return static_cast<double>(pass.lost_ns) <= harmless_loss * static_cast<double>(pass.time_ns);
}

/// These ranks lie about one standard error on either side of the median, whatever the noise.
Estimate middle_of(std::vector<double> values) {
  const auto count = static_cast<double>(values.size());
  const auto rank = static_cast<std::size_t>((count / 2) - (0.45 * std::sqrt(count)));
  return {.value = median(std::span(values)),
          .low = nth_smallest(std::span(values), rank),
          .high = nth_smallest(std::span(values), values.size() - 1 - rank)};
}

}  // namespace

void TimeGate::Side::add(std::span<const PassRecord> passes) {
  const std::size_t undisturbed = std::ranges::count_if(passes, is_undisturbed);
  const bool has_enough =
      undisturbed >= std::max(std::min(passes_needed, passes.size()), passes.size() / 2);
  std::vector<double> gross;
  std::vector<double> net;
  std::vector<double> yardsticks;
  for (const PassRecord& pass : passes) {
    if (!has_enough || is_undisturbed(pass)) {
      yardsticks.push_back(static_cast<double>(pass.yardstick_ns));
      gross.push_back(static_cast<double>(pass.time_ns) / yardsticks.back());
      net.push_back(static_cast<double>(pass.time_ns - pass.lost_ns) / yardsticks.back());
    }
  }
  time.value += middle_of(net).value;
  time.low += middle_of(net).low / (has_enough ? 1 : worst_crowding);
  time.high += middle_of(gross).high * (has_enough ? 1 : worst_crowding);
  yardstick += median(std::span(yardsticks));
  was_disturbed = was_disturbed || !has_enough;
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
