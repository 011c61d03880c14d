#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace gridpath {

/// The instruction sets for which vector code is compiled. `baseline` is what the build's flags
/// allow, which for the default build on x86 is scalar code.
enum class VectorLevel : std::uint8_t { baseline, sse4, avx2, avx512 };

constexpr auto names_of(VectorLevel) {
  return std::to_array<std::string_view>({"baseline", "sse4", "avx2", "avx512"});
}

/// The best that this processor runs.
[[nodiscard]] VectorLevel best_vector_level();

/// The one that is used: the best, unless another was set.
[[nodiscard]] VectorLevel vector_level();

/// For tests, while no search is running. It must not be above the best.
void set_vector_level(VectorLevel level);

/// The highest version of a function that the level in use allows. Those that the build leaves out
/// are null.
template <class Function>
[[nodiscard]] Function* pick_version(const std::array<Function*, 4>& versions) {
  auto level = static_cast<std::size_t>(vector_level());
  while (versions[level] == nullptr) {
    --level;
  }
  return versions[level];
}

}  // namespace gridpath

/// Picks among the versions that Highway has compiled of a function. Highway's own dispatch lives
/// in its shared library, whose timer calibration adds 5 ms to the start of every process.
#define GRIDPATH_VECTORIZED(function)                                                        \
  ::gridpath::pick_version<decltype(HWY_STATIC_DISPATCH(function))>(                         \
      {&HWY_STATIC_DISPATCH(function), HWY_CHOOSE_SSE4(function), HWY_CHOOSE_AVX2(function), \
       HWY_CHOOSE_AVX3(function)})
