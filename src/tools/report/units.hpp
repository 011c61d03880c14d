#pragma once

#include <cstddef>
#include <string>

#include "support/clock.hpp"

namespace gridpath {

/// To three digits, in the unit that suits: "412 ns", "1.25 ms".
[[nodiscard]] std::string format_time(Nanoseconds time);

/// To three digits, in powers of 1,000: "812 B", "1.05 MB".
[[nodiscard]] std::string format_bytes(std::size_t bytes);

}  // namespace gridpath
