#pragma once

#include <cstddef>
#include <functional>

namespace gridpath {

/// Calls `work(item, worker)` for each item below `count`, handing items out in rising order to
/// `workers` threads. Worker 0 is the calling thread. The first exception stops the others and is
/// thrown again here.
void share_out(std::size_t count, std::size_t workers,
               const std::function<void(std::size_t item, std::size_t worker)>& work);

}  // namespace gridpath
