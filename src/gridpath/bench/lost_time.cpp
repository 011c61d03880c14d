#include "gridpath/bench/lost_time.hpp"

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

/// Time off the processor includes what the host of a virtual machine took. But a thread that
/// sleeps is off it by its own doing, and has then lost only what it waited for a core.
LostTime LostTimeMeter::read() const {
  const Reading now = take_reading();
  const Nanoseconds elapsed = now.wall - start_.wall;
  const Nanoseconds lost = now.sleeps > start_.sleeps && now.queued && start_.queued
                               ? *now.queued - *start_.queued
                               : elapsed - (now.running - start_.running);
  return {elapsed, std::clamp<Nanoseconds>(lost, 0, elapsed)};
}

}  // namespace gridpath
