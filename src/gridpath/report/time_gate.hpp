#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "gridpath/bench/records.hpp"
#include "gridpath/report/speedup.hpp"

namespace gridpath {

enum class Outcome : std::uint8_t { pass, inconclusive, fail };

constexpr auto names_of(Outcome) {
  return std::to_array<std::string_view>({"pass", "inconclusive", "fail"});
}

/// How much slower one algorithm has become. Each pass's time is divided by its yardstick's, which
/// takes out the speed of the machine at that moment. Passes that lost time to other work are left
/// out.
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
  [[nodiscard]] bool was_disturbed() const { return old_.was_disturbed || new_.was_disturbed; }

 private:
  struct Side {
    /// Summed over the scenarios, in yardsticks.
    Estimate time;
    double yardstick = 0;
    bool was_disturbed = false;

    void add(std::span<const PassRecord> passes);
  };

  Side old_;
  Side new_;
  std::size_t fewest_passes_ = SIZE_MAX;
};

}  // namespace gridpath
