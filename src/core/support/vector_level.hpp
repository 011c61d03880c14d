#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace gridpath {

/// Lists the instruction sets for which vector code is compiled. `baseline` is what the build's
/// flags allow, which by default is scalar code on x86 and NEON on ARM.
#ifdef __aarch64__
enum class VectorLevel : std::uint8_t { baseline, sve };

constexpr auto names_of(VectorLevel) {
  return std::to_array<std::string_view>({"baseline", "sve"});
}
#else
enum class VectorLevel : std::uint8_t { baseline, sse4, avx2, avx512 };

constexpr auto names_of(VectorLevel) {
  return std::to_array<std::string_view>({"baseline", "sse4", "avx2", "avx512"});
}
#endif

[[nodiscard]] VectorLevel best_vector_level();

/// This is the SIMD instruction set in use. Tests may lower it while no search is running.
inline VectorLevel vector_level = best_vector_level();

/// Returns the best of a function's `versions`, one for each `VectorLevel`, that `vector_level`
/// allows. The versions that the build leaves out are null.
template <class Function>
[[nodiscard]] Function* pick_version(
    const std::array<Function*, names_of(VectorLevel{}).size()>& versions) {
  auto level = static_cast<std::size_t>(vector_level);
  while (versions[level] == nullptr) {
    --level;
  }
  return versions[level];
}

}  // namespace gridpath
