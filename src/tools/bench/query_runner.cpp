#include "bench/query_runner.hpp"

#include <algorithm>
#include <atomic>
#include <utility>
#include <vector>

#include "bench/timed_query.hpp"
#include "check/known_steps.hpp"
#include "grid/area.hpp"
#include "search/index.hpp"
#include "support/job.hpp"

namespace gridpath {
namespace {

class InProcessRunner final : public QueryRunner {
 public:
  InProcessRunner(const RunnerSetup& setup, std::unique_ptr<Index> index, Preparation preparation)
      : settings_(setup.settings),
        index_(std::move(index)),
        preparation_(preparation),
        map_(*setup.grid, setup.script),
        rules_(map_.grid(), settings_->rules) {}

  [[nodiscard]] Preparation preparation() const override { return preparation_; }

  LostTime run(const Pass& pass) override {
    const std::size_t count =
        map_.is_dynamic() ? 1 : std::min(settings_->threads, pass.rows.size());
    while (workers_.size() < count) {
      workers_.push_back({index_->make_solver(),
                          map_.is_dynamic() ? std::nullopt : std::optional(KnownSteps(rules_))});
    }
    if (!pass.rows.empty() && pass.rows.front().id < next_id_) {
      rewind();
    }
    next_row_ = 0;
    Job({.count = count}).parallel_for(count, [&](std::size_t, std::size_t worker) {
      work(pass, worker);
    });
    LostTime total;
    for (Worker& worker : workers_) {
      total += std::exchange(worker.lost, {});
    }
    return total;
  }

 private:
  /// This is one thread's state. The alignment keeps threads from sharing a cache line.
  struct alignas(64) Worker {
    std::unique_ptr<Solver> solver;
    std::optional<KnownSteps> known_steps;
    Path turns;
    LostTime lost;
  };

  /// Takes the map and the index back to the scenario's start, with no update work left over.
  void rewind() {
    if (const std::span restored = map_.rewind(); !restored.empty()) {
      index_->update(map_.grid(), restored);
      index_->refresh(Job());
    }
  }

  void work(const Pass& pass, std::size_t worker) {
    const LostTimeMeter meter;
    Nanoseconds next_pause = steady_now() + pause_interval;
    for (std::size_t row = next_row_++; row < pass.rows.size(); row = next_row_++) {
      try {
        ask(pass, row, workers_[worker]);
        if (worker == 0 && steady_now() >= next_pause) {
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

  /// Applies the map's changes due before query `id`, and returns the time spent updating the
  /// index. Returns nothing for a map that never changes.
  std::optional<Nanoseconds> update_index(std::size_t id) {
    if (!map_.is_dynamic()) {
      return std::nullopt;
    }
    next_id_ = id + 1;
    const std::span patched = map_.advance_to(id);
    if (patched.empty()) {
      return 0;
    }
    const Nanoseconds began = settings_->query.clock();
    index_->update(map_.grid(), patched);
    return settings_->query.clock() - began;
  }

  void ask(const Pass& pass, std::size_t row, Worker& worker) {
    const Query query = pass.rows[row].query;
    pass.on_start(row);
    const std::optional<Nanoseconds> update = update_index(pass.rows[row].id);
    const TimedAnswer answer = run_timed(*worker.solver, query, settings_->query);
    const bool is_confirmed =
        worker.known_steps && answer.time <= settings_->query.timeout &&
        answer.unsmoothed_path.empty() &&
        worker.known_steps->confirms(query, answer.reported, answer.path, answer.form);
    const PathView points = is_confirmed ? worker.known_steps->run_ends() : answer.path;
    const std::uint64_t hash = pass.is_first ? hash_path(points, answer.form, worker.turns) : 0;
    Fault fault = is_confirmed ? Fault() : check_answer(rules_, query, answer, settings_->query);
    if (const std::span field = worker.solver->field();
        !fault && !field.empty() && pass.is_first &&
        settings_->reference != ReferenceSource::none) {
      fault = check_field(rules_, Flow::to, {&query.goal, 1}, field);
    }
    pass.on_measured(
        row, {answer.reported, answer.unsmoothed, answer.counters, hash, answer.time, update},
        fault);
  }

  const BenchSettings* settings_;
  std::unique_ptr<Index> index_;
  Preparation preparation_;
  PatchedGrid map_;
  /// On a map that changes, a pass that starts at this id or later continues the last one.
  std::size_t next_id_ = 0;
  StepRules rules_;
  std::vector<Worker> workers_;
  std::atomic<std::size_t> next_row_ = 0;
};

}  // namespace

std::unique_ptr<QueryRunner> make_query_runner(const RunnerSetup& setup,
                                               const PrepareOptions& options) {
  const Clock clock = setup.settings->query.clock;
  const Nanoseconds began = clock();
  Prepared prepared = setup.choice->prepare(*setup.grid, options);
  const Preparation preparation{clock() - began, prepared.index->bytes(), prepared.cached};
  return std::make_unique<InProcessRunner>(setup, std::move(prepared.index), preparation);
}

}  // namespace gridpath
