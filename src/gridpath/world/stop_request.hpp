#pragma once

#include <cstdint>
#include <functional>

namespace gridpath {

/// Whether a run is to end early. Once it has said so, it must keep saying so.
using StopRequest = std::function<bool()>;

/// A search asks this often.
inline constexpr std::uint64_t expansions_per_stop_check = 4096;

}  // namespace gridpath
