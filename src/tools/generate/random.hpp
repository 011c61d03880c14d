#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <random>
#include <utility>

namespace gridpath {

/// Seeded random numbers that are the same on every platform. The standard fixes the engine's
/// output but not that of its distributions, so those are not used.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  /// Returns a random integer from 0 to `count` - 1.
  template <class Integer>
  Integer below(Integer count) {
    return static_cast<Integer>(engine_() % static_cast<std::uint64_t>(count));
  }

  /// Returns a random integer from `low` to `high`, both included.
  int between(int low, int high) { return low + below(high - low + 1); }

  /// Returns a random number from 0 up to, but not including, 1.
  double fraction() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

  bool chance(double probability) { return fraction() < probability; }

  template <class Items>
  void shuffle(Items&& items) {
    for (std::size_t left = std::size(items); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace gridpath
