#include "gridpath/bench/contender.hpp"

#include <atomic>
#include <cmath>
#include <utility>

#include "gridpath/bench/statistics.hpp"

namespace gridpath {

Contender::Contender(Examiner& examiner, std::span<const ScenarioRow> rows, std::size_t passes)
    : examiner_(&examiner),
      rows_(rows),
      passes_(passes),
      trials_(rows.size()),
      faults_(rows.size()),
      times_(rows.size() * passes) {}

PassTime Contender::run_pass(const std::function<void(std::size_t)>& on_progress) {
  std::vector<std::atomic<bool>> done(rows_.size());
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
    lost = examiner_->run(
        {.rows = rows_, .is_first = pass_ == 0, .on_trial = on_trial, .on_pause = report});
  } catch (const Error&) {
    report();
    throw;
  }
  report();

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
  if (pass_ == 0 || fault) {
    trials_[row] = trial;
    faults_[row] = std::move(fault);
  } else if (trial.claim != trials_[row].claim || trial.promised != trials_[row].promised) {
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
