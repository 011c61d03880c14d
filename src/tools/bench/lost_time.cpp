#include "bench/lost_time.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <ctime>
#include <fstream>

namespace gridpath {

namespace {

constexpr Nanoseconds pulse_interval = 100'000;

/// Independent chains, which keep all of a core's adders at work. Results are compared across
/// versions, so this must not change.
void beat() {
  std::uint64_t a = 1;
  std::uint64_t b = 2;
  std::uint64_t c = 3;
  std::uint64_t d = 4;
  std::uint64_t e = 5;
  for (std::uint64_t round = 0; round < 512; ++round) {
#pragma GCC unroll 4
    for (int part = 0; part < 4; ++part) {
      a += round, b ^= round, c -= round, d += round, e ^= round;
      asm volatile("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d), "+r"(e));
    }
  }
}

Nanoseconds time_beat() {
  const Nanoseconds began = steady_now();
  beat();
  return steady_now() - began;
}

}  // namespace

void LostTimeMeter::take_pulse(Nanoseconds now) {
  if (now >= next_pulse_) {
    // One of two beats may be interrupted.
    pulses_ += {.pulses = 1, .pulse_time = std::min(time_beat(), time_beat())};
    next_pulse_ = now + pulse_interval;
  }
}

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
  return {elapsed, std::clamp<Nanoseconds>(lost, 0, elapsed), pulses_.pulses, pulses_.pulse_time};
}

}  // namespace gridpath
