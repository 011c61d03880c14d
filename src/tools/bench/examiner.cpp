#include "bench/examiner.hpp"

#include <algorithm>
#include <atomic>
#include <utility>
#include <vector>

#include "bench/index_keeper.hpp"
#include "bench/query_record.hpp"
#include "bench/timed_query.hpp"
#include "support/job.hpp"

namespace gridpath {
namespace {

class LocalExaminer final : public Examiner {
 public:
  LocalExaminer(const Examination& examination, std::unique_ptr<Index> index,
                Preparation preparation)
      : settings_(examination.settings),
        index_(std::move(index)),
        preparation_(preparation),
        keeper_(*index_, *examination.grid, examination.script, settings_->query.clock),
        rules_(keeper_.map().grid(), settings_->rules) {}

  [[nodiscard]] Preparation preparation() const override { return preparation_; }

  LostTime run(const Pass& pass) override {
    const std::size_t count =
        keeper_.map().is_dynamic() ? 1 : std::min(settings_->threads, pass.rows.size());
    while (workers_.size() < count) {
      workers_.push_back({index_->make_solver()});
    }
    keeper_.rewind();
    next_row_ = 0;
    Job({.count = count}).share_out(count, [&](std::size_t, std::size_t worker) {
      work(pass, worker);
    });
    LostTime total;
    for (Worker& worker : workers_) {
      total += std::exchange(worker.lost, {});
    }
    return total;
  }

 private:
  /// On a cache line of its own.
  struct alignas(64) Worker {
    std::unique_ptr<Solver> solver;
    Path turns;
    LostTime lost;
  };

  void work(const Pass& pass, std::size_t worker) {
    LostTimeMeter meter;
    Nanoseconds next_pause = steady_now() + pause_interval;
    for (std::size_t row = next_row_++; row < pass.rows.size(); row = next_row_++) {
      try {
        ask(pass, row, workers_[worker]);
        const Nanoseconds now = steady_now();
        meter.take_pulse(now);
        if (worker == 0 && now >= next_pause) {
          pass.on_pause();
          next_pause = steady_now() + pause_interval;
        }
      } catch (...) {
        next_row_ = pass.rows.size();
        throw;
      }
    }
    workers_[worker].lost += meter.read();
  }

  void ask(const Pass& pass, std::size_t row, Worker& worker) {
    const Query query = pass.rows[row].query;
    pass.on_start(row);
    const std::optional<Nanoseconds> update = keeper_.advance_to(pass.rows[row].id);
    const TimedAnswer answer = run_timed(*worker.solver, query, settings_->query);
    const std::uint64_t hash =
        pass.is_first ? hash_path(answer.path, answer.form, worker.turns) : 0;
    Fault fault = check_answer(rules_, query, answer, settings_->query);
    if (const std::span field = worker.solver->field();
        !fault && !field.empty() && pass.is_first &&
        settings_->reference != ReferenceSource::none) {
      fault = check_field(rules_, Flow::to, {&query.goal, 1}, field);
    }
    pass.on_trial(row, {answer.claim, answer.promised, answer.counters, hash, answer.time, update},
                  fault);
  }

  const BenchSettings* settings_;
  std::unique_ptr<Index> index_;
  Preparation preparation_;
  IndexKeeper keeper_;
  StepRules rules_;
  std::vector<Worker> workers_;
  std::atomic<std::size_t> next_row_ = 0;
};

}  // namespace

std::unique_ptr<Examiner> make_examiner(const Examination& examination,
                                        const PrepareOptions& options) {
  const Clock clock = examination.settings->query.clock;
  const Nanoseconds began = clock();
  Prepared prepared = examination.choice->prepare(*examination.grid, options);
  const Preparation preparation{clock() - began, prepared.index->bytes(), prepared.cached};
  return std::make_unique<LocalExaminer>(examination, std::move(prepared.index), preparation);
}

}  // namespace gridpath
