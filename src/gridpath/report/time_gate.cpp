#include "gridpath/report/time_gate.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace gridpath {
namespace {

/// Two passes that agree may do so by luck.
constexpr std::size_t passes_needed = 3;

/// A pass that lost more than this share of its time was disturbed.
constexpr double harmless_loss = 0.03;

/// Work that takes turns on a core also empties its caches, so the time on the core, and the
/// yardstick, may each be this many times too long.
constexpr double worst_crowding = 2;

/// The yardstick varies by this much on a machine that stays the same.
constexpr double yardstick_noise = 1.06;

/// What slows the yardstick by some factor slows a search by a power of it in this range: the
/// yardstick fits in a cache, and so feels a busy neighbour less than most searches do.
constexpr double least_sensitivity = 0.75;
constexpr double most_sensitivity = 2;

/// The pulse is taken all through a pass, so it varies less.
constexpr double pulse_noise = 1.02;

/// Two processes differ in ways that no pass shows, such as where their memory lies. Passes too
/// short to warm the caches differ more.
double luck_of_a_process(double pass_ns) { return pass_ns < 1e6 ? 1.1 : 1.04; }

bool is_undisturbed(const PassRecord& pass) {
  return static_cast<double>(pass.lost_ns) <= harmless_loss * static_cast<double>(pass.time_ns);
}

/// The machine's noise only ever adds time, so the least third says the most.
Estimate least_third(std::vector<double> values) {
  std::ranges::sort(values);
  values.resize(std::min(values.size(), std::max(passes_needed, values.size() / 3)));
  return {.value = values[values.size() / 2], .low = values.front(), .high = values.back()};
}

/// What one run's passes show.
struct Timing {
  Estimate time;
  double yardstick = 0;
  /// 0 in results that have none.
  double pulse = 0;
  bool is_disturbed = false;
};

Timing timing_from(std::span<const PassRecord> passes) {
  const bool is_disturbed = std::ranges::count_if(passes, is_undisturbed) <
                            std::min<std::ptrdiff_t>(passes_needed, std::ssize(passes));
  std::vector<double> times;
  std::vector<double> yardsticks;
  std::vector<double> pulses;
  for (const PassRecord& pass : passes) {
    yardsticks.push_back(static_cast<double>(pass.yardstick_ns));
    if (is_disturbed || is_undisturbed(pass)) {
      times.push_back(static_cast<double>(pass.time_ns - pass.lost_ns));
      pulses.push_back(static_cast<double>(pass.pulse_ns));
    }
  }
  return {least_third(times), least_third(yardsticks).value, least_third(pulses).value,
          is_disturbed};
}

/// How much slower some fixed work has become, or 1 if that is noise or not known.
double drift_between(double before, double after, double noise) {
  const bool is_known = before > 0 && after > 0;
  return is_known && std::max(after / before, before / after) >= noise ? after / before : 1;
}

/// How much slower the machine alone may have made a search.
Estimate machine_slowdown(const Timing& before, const Timing& after) {
  const double drift = drift_between(before.yardstick, after.yardstick, yardstick_noise);
  const double if_sensitive = std::pow(drift, most_sensitivity);
  Estimate slowdown{.value = drift,
                    .low = std::min(if_sensitive, drift),
                    .high = std::max(if_sensitive, std::pow(drift, least_sensitivity))};
  if (const double pulse = drift_between(before.pulse, after.pulse, pulse_noise); pulse != 1) {
    slowdown.low = std::min(slowdown.low, std::pow(pulse, most_sensitivity));
    slowdown.high = std::max(slowdown.high, std::pow(pulse, most_sensitivity));
  }
  return slowdown;
}

}  // namespace

void TimeGate::add(std::span<const PassRecord> old_passes, std::span<const PassRecord> new_passes) {
  if (old_passes.empty() || new_passes.empty() ||
      old_passes.front().queries != new_passes.front().queries) {
    return;
  }
  const Timing before = timing_from(old_passes);
  const Timing after = timing_from(new_passes);
  const bool is_disturbed = before.is_disturbed || after.is_disturbed;
  const double doubt = is_disturbed ? worst_crowding : 1;
  const Estimate machine = machine_slowdown(before, after);
  old_.value += before.time.value;
  old_.low += before.time.low;
  new_.value += after.time.value / machine.value;
  new_.low += after.time.low / machine.high / luck_of_a_process(before.time.low) / doubt;
  new_.high += after.time.high / machine.low * doubt;
  was_disturbed_ = was_disturbed_ || is_disturbed;
  fewest_passes_ = std::min({fewest_passes_, old_passes.size(), new_passes.size()});
}

std::optional<Estimate> TimeGate::ratio() const {
  if (old_.low <= 0) {
    return std::nullopt;
  }
  return Estimate{new_.value / old_.value, new_.low / old_.low, new_.high / old_.low};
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
