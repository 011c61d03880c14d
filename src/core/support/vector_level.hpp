#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace gridpath {

/// The instruction sets for which vector code is compiled. `baseline` is what the build's flags
/// allow, which by default is scalar code on x86 and NEON on ARM.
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

/// The best that this processor runs.
[[nodiscard]] VectorLevel best_vector_level();

/// The one that is used. Tests may lower it while no search is running.
inline VectorLevel vector_level = best_vector_level();

/// The highest version of a function that the level in use allows. Those that the build leaves out
/// are null.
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
