#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "bench/records.hpp"
#include "report/speedup.hpp"

namespace gridpath {

enum class Outcome : std::uint8_t { pass, inconclusive, fail };

constexpr auto names_of(Outcome) {
  return std::to_array<std::string_view>({"pass", "inconclusive", "fail"});
}

/// This decides whether an algorithm has become slower, from repeated timings (passes) of old and
/// new. It uses the least disturbed ones, and corrects for changes in the speed of the machine.
class TimeGate {
 public:
  /// Adds the repeated timings of one scenario and map, unless their numbers of queries differ.
  void add(std::span<const PassRecord> old_passes, std::span<const PassRecord> new_passes);

  /// Returns new time over old, with an interval from the timings' spread, if any were added.
  [[nodiscard]] std::optional<Estimate> ratio() const;
  /// Returns whether the slowdown is within `limit`, where 0.1 means 10%.
  [[nodiscard]] Outcome decide(double limit) const;
  /// True if other processes disturbed so many of the timings that too few clean ones are left.
  [[nodiscard]] bool was_disturbed() const { return was_disturbed_; }

 private:
  /// These are the old and new total times. `new_` is scaled to the speed of the old machine.
  double old_ = 0;
  Estimate new_;
  bool was_disturbed_ = false;
  std::size_t fewest_passes_ = SIZE_MAX;
};

}  // namespace gridpath
