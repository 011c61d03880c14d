#pragma once

#include "support/clock.hpp"

namespace gridpath {

/// Times a fixed piece of search-like work. Set beside a pass's time, it shows how fast the
/// machine was at that moment.
[[nodiscard]] Nanoseconds time_yardstick(Clock clock);

}  // namespace gridpath
