#include "report/time_gate.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace gridpath {
namespace {

/// Comparing times needs this many repetitions of both old and new, as two may agree by chance.
constexpr std::size_t passes_needed = 3;

/// A timing counts as disturbed if other processes took more than this share of it.
constexpr double harmless_loss = 0.03;

/// Other work on a core also empties its caches, so a timing that it disturbed, and the fixed
/// search that gauges the machine's speed, may each take up to this many times too long.
constexpr double worst_crowding = 2;

/// The fixed search that gauges a machine's speed varies by this factor on an unchanged machine.
constexpr double calibration_noise = 1.06;

/// If the fixed search that gauges the machine slows by a factor f, real searches slow by between
/// f^least and f^most. The fixed search fits in a cache, so other work slows it less than most.
constexpr double least_sensitivity = 0.75;
constexpr double most_sensitivity = 2;

/// Two runs whose times for a fixed search differ by this factor count as from different machines.
constexpr double calibration_range = 1.2;

/// If the arithmetic timed between queries slows by a factor, a search slows by at most this power
/// of that factor.
constexpr double probe_sensitivity = 1.5;

/// At most this many old and this many new timings are compared pairwise, which bounds the work.
constexpr std::size_t most_paired = 200;

/// Returns the factor by which two processes' timings of about `pass_ns` may differ for hidden
/// reasons such as memory layout. Timings too short to warm the caches differ more.
double process_variation(double pass_ns) { return pass_ns < 1e6 ? 1.1 : 1.04; }

bool is_undisturbed(const PassRecord& pass) {
  return static_cast<double>(pass.lost_ns) <= harmless_loss * static_cast<double>(pass.time_ns);
}

/// Returns the median and range of the smallest third of the values, as noise only ever adds time.
Estimate least_third(std::vector<double> values) {
  std::ranges::sort(values);
  values.resize(std::min(values.size(), std::max(passes_needed, values.size() / 3)));
  return {.value = values[values.size() / 2], .low = values.front(), .high = values.back()};
}

double own_time(const PassRecord& pass) { return static_cast<double>(pass.time_ns - pass.lost_ns); }

/// This summarises one benchmark run's repeated timings of one scenario's queries on one map.
struct Timing {
  Estimate time;
  double calibration = 0;
  bool is_disturbed = false;
  /// These are the repetitions that other work did not disturb and that measured the CPU's speed.
  std::vector<PassRecord> probed;
};

Timing timing_from(std::span<const PassRecord> passes) {
  const bool is_disturbed = std::ranges::count_if(passes, is_undisturbed) <
                            std::min<std::ptrdiff_t>(passes_needed, std::ssize(passes));
  std::vector<double> times;
  std::vector<double> calibrations;
  std::vector<PassRecord> probed;
  for (const PassRecord& pass : passes) {
    calibrations.push_back(static_cast<double>(pass.calibration_ns));
    if (is_disturbed || is_undisturbed(pass)) {
      times.push_back(own_time(pass));
    }
    if (is_undisturbed(pass) && pass.probe_ns > 0 && pass.time_ns > 0 &&
        probed.size() < most_paired) {
      probed.push_back(pass);
    }
  }
  return {least_third(times), least_third(calibrations).value, is_disturbed, probed};
}

double apart(double ratio) { return std::max(ratio, 1 / ratio); }

/// Returns new time over old from the fastest repetitions, corrected by each machine's time for a
/// fixed search. Results of any version need this in two cases where repetitions cannot be paired
/// by the CPU's measured speed: the machines differ, or other work disturbed nearly all of them.
Estimate slowdown_by_calibration(const Timing& before, const Timing& after) {
  const double measured = after.calibration / before.calibration;
  const double drift = apart(measured) < calibration_noise ? 1 : measured;
  const double if_sensitive = std::pow(drift, most_sensitivity);
  const double most_excused = std::max(if_sensitive, std::pow(drift, least_sensitivity));
  const double doubt = before.is_disturbed || after.is_disturbed ? worst_crowding : 1;
  return {.value = after.time.value / drift / before.time.value,
          .low = after.time.low / most_excused / doubt / before.time.low,
          .high = after.time.high / std::min(if_sensitive, drift) * doubt / before.time.low};
}

/// Returns new time over old. Of all pairs of an old and a new repetition, it uses the quarter in
/// which the measured speeds of the CPU are closest.
Estimate slowdown_by_probe(const Timing& before, const Timing& after) {
  std::vector<std::pair<double, Estimate>> pairs;
  for (const PassRecord& old_pass : before.probed) {
    for (const PassRecord& new_pass : after.probed) {
      const double probe =
          static_cast<double>(new_pass.probe_ns) / static_cast<double>(old_pass.probe_ns);
      const double felt = std::pow(probe, probe_sensitivity);
      const double ratio = own_time(new_pass) / own_time(old_pass);
      pairs.push_back(
          {apart(probe), {ratio, ratio / std::max(1.0, felt), ratio / std::min(1.0, felt)}});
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
  const bool has_probes = std::min(before.probed.size(), after.probed.size()) >= passes_needed;
  return has_probes && apart(after.calibration / before.calibration) < calibration_range
             ? slowdown_by_probe(before, after)
             : slowdown_by_calibration(before, after);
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
  new_.low += weight * slowdown.low / process_variation(before.time.low);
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

Outcome TimeGate::decide(double limit) const {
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
