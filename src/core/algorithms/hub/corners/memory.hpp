#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string_view>

#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath::hub {

inline constexpr double megabyte = 1e6;
/// Places in the tables take 32 bits.
inline constexpr double max_megabytes = 16'000;

/// Or half of all that a 32-bit machine can address.
[[nodiscard]] inline std::size_t as_size(double bytes) {
  return static_cast<std::size_t>(std::min(bytes, static_cast<double>(PTRDIFF_MAX)));
}

[[nodiscard]] inline Error too_little(std::size_t memory, std::string_view how_much,
                                      std::size_t needed, std::string_view other_algorithm,
                                      std::string_view algorithm = "hub") {
  const double megabytes = std::ceil(static_cast<double>(needed) / megabyte);
  return Error(concat(algorithm, " needs ", how_much, " ", megabytes,
                      " MB for this map, and memory is ", static_cast<double>(memory) / megabyte,
                      "; write ", algorithm, ":memory=", megabytes, ", or use ", other_algorithm),
               ErrorKind::too_large);
}

}  // namespace gridpath::hub
