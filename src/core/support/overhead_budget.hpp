#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace gridpath {

/// Limits the work other than expansions that one call with a budget may do, such as clearing a
/// table or counting regions. One unit of overhead takes about as long as an expansion.
class OverheadBudget {
 public:
  /// Every budgeted call gets at least this many units of work, which is enough for a small map.
  static constexpr std::uint64_t least = 1024;
  /// Clearing this many entries of a table counts as one unit of work.
  static constexpr std::size_t entries_per_unit = 16;

  explicit OverheadBudget(std::uint64_t budget) : left_(least + (2 * std::min(budget, endless))) {}
  [[nodiscard]] static OverheadBudget unlimited() { return OverheadBudget(endless); }
  [[nodiscard]] static OverheadBudget exactly(std::uint64_t units) {
    OverheadBudget overhead(0);
    overhead.left_ = units;
    return overhead;
  }

  [[nodiscard]] bool is_spent() const { return left_ == 0; }
  void spend(std::uint64_t units) { left_ -= std::min(left_, units); }

  /// Spends the budget on up to `wanted` table entries, and returns how many it has paid for.
  [[nodiscard]] std::size_t take_entries(std::size_t wanted) {
    const auto count =
        static_cast<std::size_t>(std::min<std::uint64_t>(wanted, left_ * entries_per_unit));
    spend((count + entries_per_unit - 1) / entries_per_unit);
    return count;
  }

 private:
  /// This budget stands for no limit. Multiplying it by `entries_per_unit` does not overflow.
  static constexpr std::uint64_t endless = std::numeric_limits<std::uint64_t>::max() >> 8;

  std::uint64_t left_;
};

}  // namespace gridpath
