#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "gridpath/preparation.hpp"

namespace gridpath {

/// Holds the threads that a long piece of work may use, and the function that is told its progress.
/// Threads are started by the first loop that needs them, and end with the job.
class Job {
 public:
  using Progress = std::function<bool(double fraction)>;
  using Work = std::function<void(std::size_t item, std::size_t worker)>;

  explicit Job(const Workers& workers = {}, Progress progress = {});

  [[nodiscard]] const Workers& workers() const;
  [[nodiscard]] std::size_t worker_count() const { return workers().count; }
  /// Calls `work(item, worker)` in parallel for each item below `count`, and `poll` between items.
  /// `worker` numbers the thread, so concurrent calls never share it; 0 is the caller unless
  /// `Workers::run` is set. The first exception stops the other calls, and is thrown here.
  void parallel_for(std::size_t count, const Work& work) const;

  /// Passes `fraction` to the progress function, and throws an `Error` if that cancels the job.
  /// Only the thread that began the job may call it.
  void report(double fraction) const;
  /// Throws an `Error` if the job is cancelled. Any thread may call it. On the one that began the
  /// job, it calls the progress function again if some milliseconds have passed, which lets that
  /// function cancel in the middle of a long step.
  void poll() const;
  /// Calls `poll` if the loop counter `turn` is a multiple of 1024, which saves reading the clock.
  void poll_at_times(std::size_t turn) const {
    if (turn % 1024 == 0) {
      poll();
    }
  }
  /// Returns a job whose progress from 0 to 1 counts as this job's from `begin` to `end`.
  [[nodiscard]] Job stage(double begin, double end) const;

 private:
  class ThreadPool;
  class Listener;
  std::shared_ptr<ThreadPool> pool_;
  std::shared_ptr<Listener> listener_;
  Progress progress_;
};

}  // namespace gridpath
