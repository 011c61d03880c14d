#include "gridpath/batch.hpp"

#include <atomic>

#include "gridpath/pathfinder.hpp"
#include "support/clock.hpp"
#include "support/job.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

/// A batch uses only the calling thread for this long, since a short batch gains nothing from more.
constexpr Nanoseconds time_alone = 100'000;

}  // namespace

Batch::Batch(const Pathfinder& pathfinder) : pathfinder_(new Pathfinder(pathfinder)) {}

void Batch::find_each(std::span<const Point> from, std::span<const Point> to, const Take& take,
                      const Options& options) {
  if (from.size() != to.size()) {
    throw Error(
        concat("a batch needs a goal for each start, not ", to.size(), " for ", from.size()));
  }
  const auto provide = [this](std::size_t count) {
    while (searches_.size() < count) {
      searches_.emplace_back(*pathfinder_);
    }
  };
  std::atomic<bool> is_stopped = false;
  const auto answer = [&](std::size_t query, std::size_t worker) {
    if (worker == 0 && options.should_stop && options.should_stop()) {
      is_stopped = true;
    }
    if (is_stopped) {
      throw Error("the batch was cancelled", ErrorKind::cancelled);
    }
    take(query, searches_[worker].find(from[query], to[query]), searches_[worker]);
  };
  provide(1);
  std::size_t done = 0;
  for (const Nanoseconds began = steady_now();
       done < from.size() && steady_now() - began < time_alone; ++done) {
    answer(done, 0);
  }
  if (done < from.size()) {
    const Job job(pathfinder_->has_threads() ? options.workers : Workers{.count = 1});
    provide(std::min(job.worker_count(), from.size() - done));
    job.parallel_for(from.size() - done,
                     [&](std::size_t item, std::size_t worker) { answer(done + item, worker); });
  }
}

std::vector<double> Batch::costs(std::span<const Point> from, std::span<const Point> to,
                                 const Options& options) {
  std::vector<double> costs(from.size(), wall);
  const auto take = [&](std::size_t query, Status status, Search& search) {
    costs[query] = status == Status::found ? search.cost() : wall;
  };
  find_each(from, to, take, options);
  return costs;
}

}  // namespace gridpath
