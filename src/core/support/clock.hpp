#pragma once

#include <chrono>
#include <cstdint>

namespace gridpath {

using Nanoseconds = std::int64_t;

/// A clock returns the current time. Code takes one as an argument so that tests can pass a fake.
using Clock = Nanoseconds (*)();

[[nodiscard]] inline Nanoseconds steady_now() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::nanoseconds>(now).count();
}

}  // namespace gridpath
