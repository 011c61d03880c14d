#pragma once

#include <cstdint>
#include <optional>

#include "support/clock.hpp"

namespace gridpath {

/// This holds how long threads worked, and for how much of that the machine ran something else.
struct LostTime {
  Nanoseconds elapsed = 0;
  Nanoseconds lost = 0;

  void operator+=(LostTime other) {
    elapsed += other.elapsed;
    lost += other.lost;
  }
  [[nodiscard]] double share() const {
    return elapsed > 0 ? static_cast<double>(lost) / static_cast<double>(elapsed) : 0;
  }
};

/// This measures how much other work disturbs the thread that constructs it.
class LostTimeMeter {
 public:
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
};

}  // namespace gridpath
