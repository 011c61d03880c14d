#include "bench/contender.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "bench/statistics.hpp"

namespace gridpath {

Contender::Contender(Examiner& examiner, std::span<const ScenarioRow> rows, std::size_t passes)
    : examiner_(&examiner),
      rows_(rows),
      passes_(passes),
      trials_(rows.size()),
      faults_(rows.size()),
      times_(rows.size() * passes) {}

void Contender::warm_up(Nanoseconds duration, const OnProgress& on_failure) {
  const Nanoseconds deadline = steady_now() + duration;
  const auto is_fault = [](const Fault& fault) { return fault.has_value(); };
  std::size_t rows_done = 0;
  try {
    // Each round starts from the first row, since a dynamic scenario's rows depend on each other.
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

LostTime Contender::ask(std::size_t count, const OnProgress& on_progress) {
  std::vector<std::atomic<bool>> done(count);
  std::size_t leading_done = 0;
  const auto on_trial = [&](std::size_t row, const Trial& trial, Fault fault) {
    keep(row, trial, std::move(fault));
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
    lost = examiner_->run({.rows = rows_.first(count),
                           .is_first = pass_ == 0,
                           .on_trial = on_trial,
                           .on_pause = report});
  } catch (const Error&) {
    report();
    throw;
  }
  report();
  return lost;
}

PassTime Contender::run_pass(const OnProgress& on_progress) {
  const LostTime lost = ask(rows_.size(), on_progress);
  Nanoseconds total = 0;
  for (std::size_t slot = pass_++; slot < times_.size(); slot += passes_) {
    total += times_[slot] + (update_times_.empty() ? 0 : update_times_[slot]);
  }
  return {total, std::llround(static_cast<double>(total) * lost.share()), lost.pulse()};
}

void Contender::keep(std::size_t row, const Trial& trial, Fault fault) {
  times_[(row * passes_) + pass_] = trial.time;
  if (trial.update) {
    update_times_.resize(times_.size());  // A map that changes has one thread.
    update_times_[(row * passes_) + pass_] = *trial.update;
  }
  if (faults_[row]) {
    return;
  }
  if ((pass_ == 0 && row >= warmed_rows_) || fault) {
    trials_[row] = trial;
    faults_[row] = std::move(fault);
  } else if (passes_ > 1 &&
             (trial.claim != trials_[row].claim || trial.promised != trials_[row].promised)) {
    faults_[row] = "the answer changed from one pass to the next";
  }
}

Trial Contender::trial(std::size_t row) const {
  Trial trial = trials_[row];
  trial.time = median_of_passes(times_, row);
  if (trial.update) {
    trial.update = median_of_passes(update_times_, row);
  }
  return trial;
}

Nanoseconds Contender::median_of_passes(const std::vector<Nanoseconds>& all,
                                        std::size_t row) const {
  const auto passes = std::span(all).subspan(row * passes_, passes_);
  std::vector<Nanoseconds> times(passes.begin(), passes.end());
  return median(std::span(times));
}

}  // namespace gridpath
