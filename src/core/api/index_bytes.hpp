#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "algorithms/choice.hpp"

namespace gridpath {

[[nodiscard]] std::vector<std::byte> save_index_bytes(const AlgorithmChoice& choice,
                                                      const Grid& grid, const Index& index);
/// Throws an `Error` unless the bytes are whole, and were made from the same things.
[[nodiscard]] Prepared load_index_bytes(const AlgorithmChoice& choice, const Grid& grid,
                                        std::span<const std::byte> bytes);
/// True if the bytes were made from the same things, but by release 1.0.0 under a radius. That
/// release measured a radius to the centres of walls, so its index must be built again.
[[nodiscard]] bool has_outdated_radius(const AlgorithmChoice& choice, const Grid& grid,
                                       std::span<const std::byte> bytes);

}  // namespace gridpath
