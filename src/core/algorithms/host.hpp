#pragma once

#include <memory>
#include <vector>

#include "algorithms/choice.hpp"

// What takes files and shared libraries. Each library links one definition of these: `host/` has
// the real ones, and the core alone gets `engine/no_host.cpp`.

namespace gridpath {

/// Those that join the catalog.
[[nodiscard]] std::vector<Algorithm> hosted_algorithms();

/// Loads the index from `options.cache`, or builds it and stores it there.
[[nodiscard]] Prepared prepare_with_cache(const AlgorithmChoice& choice, const Grid& grid,
                                          const PrepareOptions& options);

}  // namespace gridpath
