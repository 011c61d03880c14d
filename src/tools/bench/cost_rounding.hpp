#pragma once

namespace gridpath {

/// Two sums of the same steps may differ by this share, as each addition is rounded.
inline constexpr double cost_rounding = 1e-9;

/// Whether `value` is above `limit` by more than rounding can explain.
[[nodiscard]] constexpr bool exceeds(double value, double limit) {
  return value > limit * (1 + cost_rounding);
}

}  // namespace gridpath
