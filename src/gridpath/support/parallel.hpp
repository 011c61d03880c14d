#pragma once

#include <cstddef>
#include <functional>

namespace gridpath {

/// Calls `work(item, worker)` for each item below `count`, handing items out in rising order to
/// `workers` threads. Worker 0 is the calling thread. The first exception stops the others and is
/// thrown again here.
void share_out(std::size_t count, std::size_t workers,
               const std::function<void(std::size_t item, std::size_t worker)>& work);

/// Calls `work(item, worker)` for each item below `count`, on a pool of threads that is cheap to
/// wake many times over. `worker` is below `pool_size()`, and no two calls share one at a time.
void run_on_pool(std::size_t count,
                 const std::function<void(std::size_t item, std::size_t worker)>& work);

/// As many as there are cores, except within `with_pool_size`.
[[nodiscard]] std::size_t pool_size();

/// For tests.
void with_pool_size(std::size_t size, const std::function<void()>& job);

}  // namespace gridpath
