#pragma once

#include <coroutine>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

#include "gridpath/world/stop_request.hpp"
#include "gridpath/world/task.hpp"

namespace gridpath {

/// Runs one job after another on the expansions that each tick gives it.
class Worker {
 public:
  /// Its result says whether it succeeded.
  using Job = Task<bool>;

  struct Expansion {
    Worker* worker;

    [[nodiscard]] bool await_ready() const {
      return worker->left_ > 0 && !worker->is_told_to_stop();
    }
    void await_suspend(std::coroutine_handle<> search) const { worker->waiting_ = search; }
    void await_resume() const {
      --worker->left_;
      ++worker->spent_;
    }
  };

  explicit Worker(const StopRequest& should_stop) : should_stop_(&should_stop) {}

  /// A search awaits this before each node that it expands.
  [[nodiscard]] Expansion expansion() { return {this}; }

  /// Carries on with the job in hand and then with those of `next_job`, until that has none, the
  /// budget is spent or the run is to stop.
  void run(std::uint64_t& budget, const std::function<std::optional<Job>()>& next_job) {
    left_ = budget;
    if (job_ && left_ > 0) {
      waiting_.resume();
    }
    while (!job_ || job_->await_ready()) {
      if (job_) {
        job_->await_resume();
        job_.reset();
      }
      std::optional<Job> next = next_job();
      if (!next) {
        break;
      }
      job_.emplace(std::move(*next));
    }
    budget = left_;
  }

  void abandon() { job_.reset(); }
  [[nodiscard]] bool is_busy() const { return job_.has_value(); }
  /// In this tick.
  [[nodiscard]] std::uint64_t left() const { return left_; }
  /// In all ticks.
  [[nodiscard]] std::uint64_t spent() const { return spent_; }

 private:
  [[nodiscard]] bool is_told_to_stop() const {
    return spent_ % expansions_per_stop_check == 0 && (*should_stop_)();
  }

  const StopRequest* should_stop_;
  std::uint64_t left_ = 0;
  std::uint64_t spent_ = 0;
  std::optional<Job> job_;
  std::coroutine_handle<> waiting_;
};

}  // namespace gridpath
