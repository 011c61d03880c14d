#pragma once

#include <cstdint>
#include <iterator>
#include <random>
#include <utility>

namespace gridpath {

/// Gives seeded random numbers that are the same on every platform, as those of the standard's
/// distributions are not. An `Engine` has `next`, for 64 bits, and `below(n)`, for 0 to n - 1.
template <class Engine>
class BasicRandom : public Engine {
 public:
  explicit BasicRandom(std::uint64_t seed) : Engine{decltype(Engine::state)(seed)} {}

  /// Returns a random integer from `low` to `high`, both included.
  int between(int low, int high) { return low + this->below(high - low + 1); }

  /// Returns a random number from 0 up to, but not including, 1.
  double fraction() { return static_cast<double>(this->next() >> 11) * 0x1p-53; }

  bool chance(double probability) { return fraction() < probability; }

  template <class Items>
  void shuffle(Items&& items) {
    for (std::size_t left = std::size(items); left > 1; --left) {
      std::swap(items[left - 1], items[this->below(left)]);
    }
  }
};

struct MersenneTwisterEngine {
  std::uint64_t next() { return state(); }
  template <class Integer>
  Integer below(Integer count) {
    return static_cast<Integer>(next() % static_cast<std::uint64_t>(count));
  }

  std::mt19937_64 state;
};

struct SplitMixEngine {
  std::uint64_t next() {
    std::uint64_t bits = state += 0x9e37'79b9'7f4a'7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58'476d'1ce4'e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d0'49bb'1331'11eb;
    return bits ^ (bits >> 31);
  }
  std::uint32_t below(std::size_t count) {
    return static_cast<std::uint32_t>(((next() >> 32) * count) >> 32);
  }

  std::uint64_t state;
};

/// This generates maps, queries and samples. Another engine would change what each seed gives.
using Random = BasicRandom<MersenneTwisterEngine>;
/// SplitMix64 (Steele, Lea and Flood, 2014) is quick to seed, and breaks ties in plans for units.
using SplitMix64 = BasicRandom<SplitMixEngine>;

}  // namespace gridpath
