#include "gridpath/support/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace gridpath {

void share_out(std::size_t count, std::size_t workers,
               const std::function<void(std::size_t, std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::exception_ptr failure;
  std::once_flag first_failure;
  const auto run = [&](std::size_t worker) {
    try {
      for (std::size_t item = next++; item < count; item = next++) {
        work(item, worker);
      }
    } catch (...) {
      next = count;
      std::call_once(first_failure, [&] { failure = std::current_exception(); });
    }
  };
  {
    std::vector<std::jthread> helpers;
    for (std::size_t worker = 1; worker < workers; ++worker) {
      helpers.emplace_back(run, worker);
    }
    run(0);
  }
  if (failure) {
    std::rethrow_exception(failure);
  }
}

void run_on_pool(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t item) {
    work(item, tbb::this_task_arena::current_thread_index());
  });
}

std::size_t pool_size() { return tbb::this_task_arena::max_concurrency(); }

void with_pool_size(std::size_t size, const std::function<void()>& job) {
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, size);
  tbb::task_arena(static_cast<int>(size)).execute(job);
}

}  // namespace gridpath
