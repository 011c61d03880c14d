#include "support/job.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <thread>
#include <vector>

#include "gridpath/error.hpp"

namespace gridpath {
namespace {

void pause_for_a_millisecond() { std::this_thread::sleep_for(std::chrono::milliseconds(1)); }

TEST(Job, ALongLoopRepeatsTheLastReportOnTheCallersThreadAndCanBeCancelled) {
  constexpr std::size_t items = 20'000;
  for (const std::size_t threads : {1, 3}) {
    std::vector<double> heard;
    const Job job({.count = threads}, [&, caller = std::this_thread::get_id()](double fraction) {
      EXPECT_EQ(std::this_thread::get_id(), caller);
      heard.push_back(fraction);
      return heard.size() < 3;
    });
    const Job second_half = job.stage(0.5, 1);
    second_half.report(0.5);
    std::atomic<std::size_t> done = 0;
    const auto work = [&](std::size_t, std::size_t) {
      pause_for_a_millisecond();
      ++done;
    };
    EXPECT_THROW(second_half.parallel_for(items, work), Error);
    EXPECT_EQ(heard, std::vector(3, 0.75));
    EXPECT_LT(done, items);
  }
}

TEST(Job, ACancelReachesEveryThreadInTheMiddleOfItsItem) {
  const Job job({.count = 2}, [](double) { return false; });
  std::atomic<int> finished = 0;
  const auto work = [&](std::size_t, std::size_t) {
    for (int turn = 0; turn < 20'000; ++turn) {
      job.poll();
      pause_for_a_millisecond();
    }
    ++finished;
  };
  EXPECT_THROW(job.parallel_for(2, work), Error);
  EXPECT_EQ(finished, 0);
}

}  // namespace
}  // namespace gridpath
