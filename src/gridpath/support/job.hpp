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
  /// here.
  void share_out(std::size_t count, const Work& work) const;

  /// From the thread that began the job. Throws an `Error` if that cancels it.
  void report(double fraction) const;
  /// The part that takes this job from `begin` to `end`.
  [[nodiscard]] Job stage(double begin, double end) const;

 private:
  class Crew;
  std::shared_ptr<Crew> crew_;
  Progress progress_;
};

}  // namespace gridpath
