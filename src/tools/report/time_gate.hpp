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

/// Returns whether a ratio of new time to old is within `limit`, where 0.1 means 10% slower.
[[nodiscard]] Outcome decide(const Estimate& ratio, double limit);

/// Returns the median CPU time of some passes, and its confidence interval from their order.
[[nodiscard]] Estimate median_cpu_time(std::span<const PassRecord> passes);

/// This decides whether an algorithm has become slower, from the passes of an old and a new run.
class TimeGate {
 public:
  /// Adds the passes over one scenario and map, unless their numbers of queries differ.
  void add(std::span<const PassRecord> old_passes, std::span<const PassRecord> new_passes);

  /// Returns new CPU time over old, if any passes were added.
  [[nodiscard]] std::optional<Estimate> ratio() const;
  [[nodiscard]] Outcome decide(double limit) const;

 private:
  Estimate old_;
  Estimate new_;
  std::size_t fewest_passes_ = SIZE_MAX;
};

}  // namespace gridpath
