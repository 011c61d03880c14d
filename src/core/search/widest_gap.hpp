#pragma once

#include <cstddef>
#include <cstdint>

namespace gridpath {

inline constexpr std::size_t gap_block = 8;

/// The most by which a number of one row exceeds that of the other, or 0. `count` is a multiple of
/// `gap_block`.
using WidestGap = std::int32_t(const std::int32_t* one, const std::int32_t* other,
                               std::size_t count);

/// The version for the vector level in use.
[[nodiscard]] WidestGap* widest_gap();

}  // namespace gridpath
