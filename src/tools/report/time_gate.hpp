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

/// How much slower one algorithm has become, judged by the passes that the machine disturbed least.
/// The yardstick takes out a change in the speed of the machine.
class TimeGate {
 public:
  /// The passes over one scenario and map. They are ignored unless both sides asked as many
  /// queries.
  void add(std::span<const PassRecord> old_passes, std::span<const PassRecord> new_passes);

  /// New time over old, with what the spread of the passes leaves open. Nothing without passes.
  [[nodiscard]] std::optional<Estimate> ratio() const;
  /// `limit` is 0.1 for 10%.
  [[nodiscard]] Outcome judge(double limit) const;
  /// Whether other work took the cores in so many passes that too few are left.
  [[nodiscard]] bool was_disturbed() const { return was_disturbed_; }

 private:
  /// Summed over the scenarios. The new times are as the old machine would have given them.
  double old_ = 0;
  Estimate new_;
  bool was_disturbed_ = false;
  std::size_t fewest_passes_ = SIZE_MAX;
};

}  // namespace gridpath
