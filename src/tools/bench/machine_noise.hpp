#pragma once

#include <cstdint>
#include <optional>

#include "support/clock.hpp"

namespace gridpath {

/// This holds how long threads worked, and for how much of that the machine ran something else.
struct LostTime {
  Nanoseconds elapsed = 0;
  Nanoseconds lost = 0;
  /// These say how often a fixed piece of arithmetic was timed to gauge the CPU, and the total.
  std::int64_t probes = 0;
  Nanoseconds probe_time = 0;

  void operator+=(LostTime other) {
    elapsed += other.elapsed;
    lost += other.lost;
    probes += other.probes;
    probe_time += other.probe_time;
  }
  [[nodiscard]] Nanoseconds probe() const { return probes > 0 ? probe_time / probes : 0; }
  [[nodiscard]] double share() const {
    return elapsed > 0 ? static_cast<double>(lost) / static_cast<double>(elapsed) : 0;
  }
};

/// This measures how much other work disturbs the thread that constructs it.
class LostTimeMeter {
 public:
  /// Call this between queries. Now and then it times the CPU probe, a microsecond of arithmetic
  /// that touches no cache and is slow while the core's other hardware thread is busy.
  void take_probe(Nanoseconds now);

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
  LostTime probes_;
  Nanoseconds next_probe_ = 0;
};

/// Returns the time of a fixed search, which shows how fast the machine is at this moment.
[[nodiscard]] Nanoseconds time_calibration(Clock clock);

}  // namespace gridpath
