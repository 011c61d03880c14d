#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "gridpath/preparation.hpp"

namespace gridpath {

/// A long piece of work: the threads that it may use, and who hears how far it has come. Threads
/// are started by the first loop that needs them, and end with the job.
class Job {
 public:
  using Progress = std::function<bool(double fraction)>;
  using Work = std::function<void(std::size_t item, std::size_t worker)>;

  explicit Job(const Workers& workers = {}, Progress progress = {});

  [[nodiscard]] const Workers& workers() const;
  [[nodiscard]] std::size_t worker_count() const { return workers().count; }
  /// Calls `work` for each item below `count`. No two calls share a `worker` at one time, and on
  /// our own threads worker 0 is the caller. The first exception stops the others, and is thrown
  /// here. It calls `poll` between items.
  void share_out(std::size_t count, const Work& work) const;

  /// From the thread that began the job. Throws an `Error` if that cancels it.
  void report(double fraction) const;
  /// Throws an `Error` if the job is cancelled. Any thread may call it. On the one that began the
  /// job, it repeats the last report if that is some milliseconds old, which lets the listener
  /// cancel in the middle of a long step.
  void poll() const;
  /// For a loop whose turns take too little time to read the clock in each.
  void poll_at_times(std::size_t turn) const {
    if (turn % 1024 == 0) {
      poll();
    }
  }
  /// The part that takes this job from `begin` to `end`.
  [[nodiscard]] Job stage(double begin, double end) const;

 private:
  class Crew;
  class Listener;
  std::shared_ptr<Crew> crew_;
  /// Null if nobody hears the job's progress.
  std::shared_ptr<Listener> listener_;
  Progress progress_;
};

}  // namespace gridpath
