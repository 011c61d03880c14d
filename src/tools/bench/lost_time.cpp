#include "bench/lost_time.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <ctime>
#include <fstream>

namespace gridpath {

LostTimeMeter::Reading LostTimeMeter::take_reading() {
  Reading reading;
#ifdef __linux__
  Nanoseconds running = 0;
  if (Nanoseconds queued = 0; std::ifstream("/proc/thread-self/schedstat") >> running >> queued) {
    reading.queued = queued;
  }
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  reading.sleeps = usage.ru_nvcsw;
#endif
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  reading.running = (time.tv_sec * Nanoseconds{1'000'000'000}) + time.tv_nsec;
  reading.wall = steady_now();
  return reading;
}

/// Returns the time since construction, and how much of it the thread was off the processor, even
/// by a virtual machine's host. If the thread chose to sleep, only its waits for a core count.
LostTime LostTimeMeter::read() const {
  const Reading now = take_reading();
  const Nanoseconds elapsed = now.wall - start_.wall;
  const Nanoseconds lost = now.sleeps > start_.sleeps && now.queued && start_.queued
                               ? *now.queued - *start_.queued
                               : elapsed - (now.running - start_.running);
  return {elapsed, std::clamp<Nanoseconds>(lost, 0, elapsed)};
}

}  // namespace gridpath
