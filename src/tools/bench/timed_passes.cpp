#include "bench/timed_passes.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "bench/statistics.hpp"

namespace gridpath {

TimedPasses::TimedPasses(QueryRunner& runner, std::span<const ScenarioRow> rows, std::size_t passes)
    : runner_(&runner),
      rows_(rows),
      passes_(passes),
      measurements_(rows.size()),
      faults_(rows.size()),
      times_(rows.size() * passes) {}

void TimedPasses::warm_up(Nanoseconds duration, const OnProgress& on_failure) {
  const Nanoseconds deadline = steady_now() + duration;
  const auto is_fault = [](const Fault& fault) { return fault.has_value(); };
  std::size_t rows_done = 0;
  try {
    // Run ever more queries, always from the first, since a changing map needs them in order.
    for (bool goes_on = true; goes_on;) {
      const std::size_t count = std::min(rows_.size(), (2 * warmed_rows_) + 1);
      ask(count, [&](std::size_t done) { rows_done = std::max(rows_done, done); });
      warmed_rows_ = count;
      goes_on = count < rows_.size() && steady_now() < deadline &&
                std::ranges::none_of(std::span(faults_).first(count), is_fault);
    }
  } catch (const Error&) {
    on_failure(rows_done);
    throw;
  }
}

LostTime TimedPasses::ask(std::size_t count, const OnProgress& on_progress) {
  std::vector<std::atomic<bool>> done(count);
  std::size_t leading_done = 0;
  const auto on_measured = [&](std::size_t row, const Measurement& measurement, Fault fault) {
    keep(row, measurement, std::move(fault));
    done[row].store(true, std::memory_order_release);
  };
  const auto report = [&] {
    while (leading_done < done.size() && done[leading_done].load(std::memory_order_acquire)) {
      ++leading_done;
    }
    on_progress(leading_done);
  };
  LostTime lost;
  try {
    lost = runner_->run({.rows = rows_.first(count),
                         .is_first = pass_ == 0,
                         .on_measured = on_measured,
                         .on_pause = report});
  } catch (const Error&) {
    report();
    throw;
  }
  report();
  return lost;
}

PassTime TimedPasses::run_pass(const OnProgress& on_progress) {
  const LostTime lost = ask(rows_.size(), on_progress);
  Nanoseconds total = 0;
  for (std::size_t slot = pass_++; slot < times_.size(); slot += passes_) {
    total += times_[slot] + (update_times_.empty() ? 0 : update_times_[slot]);
  }
  return {total, std::llround(static_cast<double>(total) * lost.share())};
}

void TimedPasses::keep(std::size_t row, const Measurement& measurement, Fault fault) {
  times_[(row * passes_) + pass_] = measurement.time;
  if (measurement.update) {
    update_times_.resize(times_.size());  // This needs no lock: a dynamic map has one thread.
    update_times_[(row * passes_) + pass_] = *measurement.update;
  }
  if (faults_[row]) {
    return;
  }
  if ((pass_ == 0 && row >= warmed_rows_) || fault) {
    measurements_[row] = measurement;
    faults_[row] = std::move(fault);
  } else if (passes_ > 1 && (measurement.reported != measurements_[row].reported ||
                             measurement.unsmoothed != measurements_[row].unsmoothed)) {
    faults_[row] = "the answer changed from one pass to the next";
  }
}

Measurement TimedPasses::measurement(std::size_t row) const {
  Measurement measurement = measurements_[row];
  measurement.time = median_of_passes(times_, row);
  if (measurement.update) {
    measurement.update = median_of_passes(update_times_, row);
  }
  return measurement;
}

Nanoseconds TimedPasses::median_of_passes(const std::vector<Nanoseconds>& all,
                                          std::size_t row) const {
  if (passes_ == 1) {
    return all[row];
  }
  const auto passes = std::span(all).subspan(row * passes_, passes_);
  std::vector<Nanoseconds> times(passes.begin(), passes.end());
  return median(std::span(times));
}

}  // namespace gridpath
