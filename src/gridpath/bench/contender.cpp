#include "gridpath/bench/contender.hpp"

#include <xxhash.h>

#include <algorithm>
#include <utility>

#include "gridpath/bench/timed_query.hpp"
#include "gridpath/grid/outcome.hpp"
#include "gridpath/support/parallel.hpp"
#include "gridpath/support/statistics.hpp"

namespace gridpath {
namespace {

/// Reporting disturbs the caches of the queries that follow it, so it is kept rare.
constexpr Nanoseconds progress_interval = 100'000'000;

/// Of the turning points, so that it does not depend on the form in which the path was asked for.
std::uint64_t hash_path(const TimedAnswer& answer, Path& scratch) {
  keep_turns(answer.path, scratch);
  const PathView turns = answer.form == PathForm::any_angle ? answer.path : scratch.view();
  return XXH3_64bits(turns.data(), turns.size_bytes());
}

}  // namespace

Contender::Contender(Index& index, const Grid& grid, const PatchScript* script,
                     std::span<const ScenarioRow> rows, const BenchSettings& settings)
    : keeper_(index, grid, script, settings.query.clock),
      rules_(keeper_.map().grid(), settings.rules),
      rows_(rows),
      settings_(&settings),
      workers_(script == nullptr ? std::min(settings.threads, rows.size()) : 1),
      trials_(rows.size()),
      times_(rows.size() * settings.repeat),
      update_times_(script == nullptr ? 0 : times_.size()) {
  for (Worker& worker : workers_) {
    worker.solver = index.make_solver();
  }
}

Nanoseconds Contender::run_pass(const std::function<void(std::size_t)>& on_progress) {
  keeper_.rewind();
  std::vector<std::atomic<bool>> done(rows_.size());
  std::size_t leading_done = 0;
  Nanoseconds next_report = steady_now() + progress_interval;
  share_out(rows_.size(), workers_.size(), [&](std::size_t row, std::size_t worker) {
    run_query(row, workers_[worker]);
    done[row].store(true, std::memory_order_release);
    if (worker == 0 && steady_now() >= next_report) {
      while (leading_done < done.size() && done[leading_done].load(std::memory_order_acquire)) {
        ++leading_done;
      }
      on_progress(leading_done);
      next_report = steady_now() + progress_interval;
    }
  });
  on_progress(rows_.size());
  ++pass_;

  Nanoseconds total = 0;
  for (Worker& worker : workers_) {
    total += std::exchange(worker.time, 0);
  }
  return total;
}

void Contender::run_query(std::size_t row, Worker& worker) {
  const Query query = rows_[row].query;
  const std::size_t slot = (row * settings_->repeat) + pass_;
  const std::optional<Nanoseconds> update = keeper_.advance_to(rows_[row].id);
  const TimedAnswer answer = run_timed(*worker.solver, query, settings_->query);
  if (update) {
    update_times_[slot] = *update;
    worker.time += *update;
    keeper_.note_waste(answer.claim.status == Status::no_path ? answer.counters.expanded : 0);
  }
  times_[slot] = answer.time;
  worker.time += answer.time;

  Trial& trial = trials_[row];
  if (pass_ == 0) {
    trial = {answer.claim, answer.counters, hash_path(answer, worker.turns)};
  }
  if (!trial.path_fault) {
    trial.path_fault = check_path(rules_, query, answer.claim, answer.path, answer.form);
  }
  if (!trial.path_fault && answer.claim != trial.claim) {
    trial.path_fault = "the answer changed from one pass to the next";
  }
}

Nanoseconds Contender::median_time(std::size_t row) const { return median_of_passes(times_, row); }

std::optional<Nanoseconds> Contender::median_update(std::size_t row) const {
  return update_times_.empty() ? std::nullopt : std::optional(median_of_passes(update_times_, row));
}

Nanoseconds Contender::median_of_passes(const std::vector<Nanoseconds>& all,
                                        std::size_t row) const {
  const auto passes = std::span(all).subspan(row * settings_->repeat, settings_->repeat);
  std::vector<Nanoseconds> times(passes.begin(), passes.end());
  return median(std::span(times));
}

}  // namespace gridpath
