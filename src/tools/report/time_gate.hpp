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

/// This decides whether an algorithm has become slower, from the passes that were disturbed least.
/// The passes' calibration and probe times correct for changes in the speed of the machine.
class TimeGate {
 public:
  /// Adds the passes over one scenario and map, unless the two sides ran different numbers of
  /// queries.
  void add(std::span<const PassRecord> old_passes, std::span<const PassRecord> new_passes);

  /// Returns new time over old, with an interval from the passes' spread, or nothing without
  /// passes.
  [[nodiscard]] std::optional<Estimate> ratio() const;
  /// Returns whether the slowdown is within `limit`, where 0.1 means 10%.
  [[nodiscard]] Outcome decide(double limit) const;
  /// True if other work took the cores in so many passes that too few undisturbed ones are left.
  [[nodiscard]] bool was_disturbed() const { return was_disturbed_; }

 private:
  /// These times are summed over the scenarios. `new_` is scaled to the speed of the old machine.
  double old_ = 0;
  Estimate new_;
  bool was_disturbed_ = false;
  std::size_t fewest_passes_ = SIZE_MAX;
};

}  // namespace gridpath
