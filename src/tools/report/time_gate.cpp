#include "report/time_gate.hpp"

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

/// Beyond this it is taken for another machine, whose pulse says nothing about this one's.
constexpr double yardstick_range = 1.2;

/// The most that a search feels a busy neighbour, as a power of the pulse.
constexpr double pulse_sensitivity = 1.5;

/// Bounds the pairs of passes that are looked at.
constexpr std::size_t most_paired = 200;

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

double own_time(const PassRecord& pass) { return static_cast<double>(pass.time_ns - pass.lost_ns); }

/// What one run's passes show.
struct Timing {
  Estimate time;
  double yardstick = 0;
  bool is_disturbed = false;
  /// Those that were undisturbed, and have a pulse.
  std::vector<PassRecord> pulsed;
};

Timing timing_from(std::span<const PassRecord> passes) {
  const bool is_disturbed = std::ranges::count_if(passes, is_undisturbed) <
                            std::min<std::ptrdiff_t>(passes_needed, std::ssize(passes));
  std::vector<double> times;
  std::vector<double> yardsticks;
  std::vector<PassRecord> pulsed;
  for (const PassRecord& pass : passes) {
    yardsticks.push_back(static_cast<double>(pass.yardstick_ns));
    if (is_disturbed || is_undisturbed(pass)) {
      times.push_back(own_time(pass));
    }
    if (is_undisturbed(pass) && pass.pulse_ns > 0 && pass.time_ns > 0 &&
        pulsed.size() < most_paired) {
      pulsed.push_back(pass);
    }
  }
  return {least_third(times), least_third(yardsticks).value, is_disturbed, pulsed};
}

double apart(double ratio) { return std::max(ratio, 1 / ratio); }

/// New time over old by the fastest passes, less the change in the machine's speed.
Estimate slowdown_by_yardstick(const Timing& before, const Timing& after) {
  const double measured = after.yardstick / before.yardstick;
  const double drift = apart(measured) < yardstick_noise ? 1 : measured;
  const double if_sensitive = std::pow(drift, most_sensitivity);
  const double most_excused = std::max(if_sensitive, std::pow(drift, least_sensitivity));
  const double doubt = before.is_disturbed || after.is_disturbed ? worst_crowding : 1;
  return {.value = after.time.value / drift / before.time.value,
          .low = after.time.low / most_excused / doubt / before.time.low,
          .high = after.time.high / std::min(if_sensitive, drift) * doubt / before.time.low};
}

/// New time over old by the quarter of all pairs of passes that had the most alike neighbours.
Estimate slowdown_by_pulse(const Timing& before, const Timing& after) {
  std::vector<std::pair<double, Estimate>> pairs;
  for (const PassRecord& old_pass : before.pulsed) {
    for (const PassRecord& new_pass : after.pulsed) {
      const double pulse =
          static_cast<double>(new_pass.pulse_ns) / static_cast<double>(old_pass.pulse_ns);
      const double felt = std::pow(pulse, pulse_sensitivity);
      const double ratio = own_time(new_pass) / own_time(old_pass);
      pairs.push_back(
          {apart(pulse), {ratio, ratio / std::max(1.0, felt), ratio / std::min(1.0, felt)}});
    }
  }
  std::ranges::stable_sort(pairs, {}, [](const auto& pair) { return pair.first; });
  const double cutoff = pairs[std::max(passes_needed, pairs.size() / 4) - 1].first;
  std::erase_if(pairs, [cutoff](const auto& pair) { return pair.first > cutoff; });
  const auto quarter = [&pairs](double Estimate::* end, std::size_t quarters) {
    std::ranges::sort(pairs, {}, [end](const auto& pair) { return pair.second.*end; });
    return pairs[pairs.size() * quarters / 4].second.*end;
  };
  return {quarter(&Estimate::value, 2), quarter(&Estimate::low, 1), quarter(&Estimate::high, 2)};
}

Estimate slowdown_between(const Timing& before, const Timing& after) {
  const bool has_pulses = std::min(before.pulsed.size(), after.pulsed.size()) >= passes_needed;
  return has_pulses && apart(after.yardstick / before.yardstick) < yardstick_range
             ? slowdown_by_pulse(before, after)
             : slowdown_by_yardstick(before, after);
}

}  // namespace

void TimeGate::add(std::span<const PassRecord> old_passes, std::span<const PassRecord> new_passes) {
  if (old_passes.empty() || new_passes.empty() ||
      old_passes.front().queries != new_passes.front().queries) {
    return;
  }
  const Timing before = timing_from(old_passes);
  const Timing after = timing_from(new_passes);
  if (before.time.low <= 0) {
    return;
  }
  const Estimate slowdown = slowdown_between(before, after);
  const double weight = before.time.value;
  old_ += weight;
  new_.value += weight * slowdown.value;
  new_.low += weight * slowdown.low / luck_of_a_process(before.time.low);
  new_.high += weight * slowdown.high;
  was_disturbed_ = was_disturbed_ || before.is_disturbed || after.is_disturbed;
  fewest_passes_ = std::min({fewest_passes_, old_passes.size(), new_passes.size()});
}

std::optional<Estimate> TimeGate::ratio() const {
  if (old_ <= 0) {
    return std::nullopt;
  }
  return Estimate{new_.value / old_, new_.low / old_, new_.high / old_};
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
