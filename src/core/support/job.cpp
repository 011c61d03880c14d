#include "support/job.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "gridpath/error.hpp"
#include "support/clock.hpp"

namespace gridpath {
namespace {

[[noreturn]] void throw_cancelled_job() {
  throw Error("the work was cancelled", ErrorKind::cancelled);
}

}  // namespace

/// Keeps threads waiting between loops, since a build may run thousands of short loops.
class Job::ThreadPool {
 public:
  using Task = std::function<void(std::size_t worker)>;

  explicit ThreadPool(Workers workers) : workers_(std::move(workers)) {
    if (workers_.count == 0) {
      workers_.count = std::max(std::thread::hardware_concurrency(), 1U);
    }
  }

  ~ThreadPool() {
    announce([this] { is_stopping_ = true; });
    for (std::thread& helper : helpers_) {
      helper.join();
    }
  }

  [[nodiscard]] const Workers& workers() const { return workers_; }

  /// Runs `task` on the calling thread and the pool's, which it first makes `wanted` in all. A pool
  /// thread that wakes after the caller has finished the task skips it.
  void run(std::size_t wanted, const Task& task) {
    if (wanted > 1 && workers_.run) {
      workers_.run(wanted, task);
      return;
    }
    while (helpers_.size() + 1 < wanted) {
      helpers_.emplace_back(&ThreadPool::help, this, helpers_.size() + 1);
    }
    if (wanted > 1) {
      announce([&] { task_ = &task, ++round_; });
    }
    task(0);
    std::unique_lock lock(mutex_);
    task_ = nullptr;
    is_idle_.wait(lock, [this] { return busy_ == 0; });
  }

 private:
  template <class Change>
  void announce(Change change) {
    const std::scoped_lock lock(mutex_);
    change();
    has_news_.notify_all();
  }

  void help(std::size_t worker) {
    std::unique_lock lock(mutex_);
    for (std::size_t seen = 0; !is_stopping_;) {
      const Task* const task = std::exchange(seen, round_) == round_ ? nullptr : task_;
      if (task == nullptr) {
        has_news_.wait(lock);
        continue;
      }
      ++busy_;
      lock.unlock();
      (*task)(worker);
      lock.lock();
      --busy_;
      is_idle_.notify_one();
    }
  }

  Workers workers_;
  std::vector<std::thread> helpers_;
  std::mutex mutex_;
  std::condition_variable has_news_;
  std::condition_variable is_idle_;
  const Task* task_ = nullptr;
  std::size_t round_ = 0;
  std::size_t busy_ = 0;
  bool is_stopping_ = false;
};

class Job::Listener {
 public:
  explicit Listener(Progress progress) : progress_(std::move(progress)) {}

  /// Reports the progress, and returns false if the job is cancelled.
  bool tell(double fraction) {
    fraction_ = fraction;
    is_cancelled_ = is_cancelled_ || !progress_(fraction);
    told_at_ = steady_now();
    return !is_cancelled_;
  }

  /// Calls the progress function again if that is due on this thread. Returns false if cancelled.
  bool remind() {
    constexpr Nanoseconds longest_silence = 20'000'000;
    const bool is_due =
        std::this_thread::get_id() == thread_ && steady_now() - told_at_ > longest_silence;
    return is_due ? tell(fraction_) : !is_cancelled_;
  }

 private:
  Progress progress_;
  std::thread::id thread_ = std::this_thread::get_id();
  double fraction_ = 0;
  Nanoseconds told_at_ = steady_now();
  std::atomic<bool> is_cancelled_ = false;
};

Job::Job(const Workers& workers, Progress progress) : pool_(std::make_shared<ThreadPool>(workers)) {
  if (progress) {
    listener_ = std::make_shared<Listener>(std::move(progress));
    progress_ = [listener = listener_](double fraction) { return listener->tell(fraction); };
  }
}

const Workers& Job::workers() const { return pool_->workers(); }

void Job::parallel_for(std::size_t count, const Work& work) const {
  // Threads take items in batches, so that quick items do not make them contend for the counter.
  const std::size_t batch = 1 + (count / (128 * worker_count()));
  constexpr std::size_t items_between_polls = 16;
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> has_failed = false;
  std::exception_ptr failure;
  pool_->run(std::min(worker_count(), count), [&](std::size_t worker) {
    try {
      for (std::size_t first = 0; (first = next.fetch_add(batch)) < count;) {
        for (std::size_t item = first; item < std::min(first + batch, count); ++item) {
          if ((item - first) % items_between_polls == 0) {
            poll();
          }
          work(item, worker);
        }
      }
    } catch (...) {
      next = count;
      if (!has_failed.exchange(true)) {
        failure = std::current_exception();
      }
    }
  });
  if (failure) {
    std::rethrow_exception(failure);
  }
}

void Job::report(double fraction) const {
  if (progress_ && !progress_(fraction)) {
    throw_cancelled_job();
  }
}

void Job::poll() const {
  if (listener_ && !listener_->remind()) {
    throw_cancelled_job();
  }
}

Job Job::stage(double begin, double end) const {
  Job part = *this;
  part.progress_ = [whole = progress_, begin, end](double fraction) {
    return !whole || whole(begin + ((end - begin) * fraction));
  };
  return part;
}

}  // namespace gridpath
