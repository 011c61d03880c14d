#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <string_view>
#include <type_traits>

#include "grid/rules.hpp"
#include "search/length.hpp"

namespace gridpath {

enum class Heuristic : std::uint8_t { automatic, manhattan, octile, euclidean, chebyshev, zero };

constexpr auto names_of(Heuristic) {
  return std::to_array<std::string_view>(
      {"auto", "manhattan", "octile", "euclidean", "chebyshev", "zero"});
}

/// Returns the heuristic that is exact on an empty map.
[[nodiscard]] constexpr Heuristic tightest_heuristic(Moves moves) {
  return moves == Moves::four ? Heuristic::manhattan : Heuristic::octile;
}

[[nodiscard]] constexpr bool overestimates(Heuristic heuristic, Moves moves) {
  return heuristic == Heuristic::manhattan && moves == Moves::eight;
}

/// Computes a heuristic from the offset to the goal. All but the Euclidean one are a weighted sum
/// of the offset's longer and shorter side, so one compiled search serves them all.
template <class Cost>
class HeuristicFunction {
 public:
  /// `straight` and `diagonal` are the least that a straight and a diagonal step can cost.
  HeuristicFunction(Heuristic heuristic, Cost straight, Cost diagonal)
      : euclidean_(heuristic == Heuristic::euclidean),
        per_longer_(heuristic == Heuristic::zero ? 0 : straight) {
    if (heuristic == Heuristic::manhattan) {
      per_shorter_ = straight;
    } else if (heuristic == Heuristic::octile) {
      per_shorter_ = diagonal - straight;
    } else if (euclidean_ && std::is_integral_v<Cost>) {
      per_longer_ -= 2;  // This margin keeps the heuristic consistent despite rounding.
    } else if (euclidean_) {
      per_longer_ = std::min(
          straight, static_cast<Cost>(static_cast<double>(diagonal) / std::numbers::sqrt2));
    }
  }

  [[nodiscard]] Cost operator()(Point offset) const {
    if (euclidean_) [[unlikely]] {
      const double distance = std::sqrt((offset.x * offset.x) + (offset.y * offset.y));
      return static_cast<Cost>(static_cast<double>(per_longer_) * distance);
    }
    return (per_longer_ * static_cast<unsigned>(longer_side(offset))) +
           (per_shorter_ * static_cast<unsigned>(shorter_side(offset)));
  }

 private:
  bool euclidean_;
  Cost per_longer_;
  Cost per_shorter_ = 0;
};

}  // namespace gridpath
