#pragma once

#include <cstdint>
#include <optional>

#include "support/clock.hpp"

namespace gridpath {

/// How long threads were at work, and for how much of that the machine ran something else.
struct LostTime {
  Nanoseconds elapsed = 0;
  Nanoseconds lost = 0;
  /// The pulses that were taken meanwhile, and their total time.
  std::int64_t pulses = 0;
  Nanoseconds pulse_time = 0;

  void operator+=(LostTime other) {
    elapsed += other.elapsed;
    lost += other.lost;
    pulses += other.pulses;
    pulse_time += other.pulse_time;
  }
  [[nodiscard]] Nanoseconds pulse() const { return pulses > 0 ? pulse_time / pulses : 0; }
  [[nodiscard]] double share() const {
    return elapsed > 0 ? static_cast<double>(lost) / static_cast<double>(elapsed) : 0;
  }
};

/// Watches the thread that makes it.
class LostTimeMeter {
 public:
  /// Between queries. Now and then it times a microsecond of arithmetic, which touches no cache and
  /// is slow while the core's other hardware thread is busy, even for another virtual machine.
  void take_pulse(Nanoseconds now);

  [[nodiscard]] LostTime read() const;

 private:
  struct Reading {
    std::optional<Nanoseconds> queued;
    std::int64_t sleeps = 0;
    Nanoseconds running = 0;
    Nanoseconds wall = 0;
  };

  static Reading take_reading();

  Reading start_ = take_reading();
  LostTime pulses_;
  Nanoseconds next_pulse_ = 0;
};

}  // namespace gridpath
