#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "algorithms/choice.hpp"

namespace gridpath {

[[nodiscard]] std::vector<std::byte> save_index_bytes(const AlgorithmChoice& choice,
                                                      const Grid& grid, const Index& index);
/// Returns nothing for bytes in an earlier format, whose index must be built again. Throws an
/// `Error` for bytes that are damaged, or were made from another map, algorithm or rules.
[[nodiscard]] std::optional<Prepared> load_index_bytes(const AlgorithmChoice& choice,
                                                       const Grid& grid,
                                                       std::span<const std::byte> bytes);

}  // namespace gridpath
