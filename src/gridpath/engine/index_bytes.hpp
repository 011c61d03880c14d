#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "gridpath/algorithms/choice.hpp"

namespace gridpath {

[[nodiscard]] std::vector<std::byte> save_index_bytes(const Choice& choice, const Grid& grid,
                                                      const Index& index);
/// Throws an `Error` unless the bytes are whole, and were made from the same things.
[[nodiscard]] Prepared load_index_bytes(const Choice& choice, const Grid& grid,
                                        std::span<const std::byte> bytes);

}  // namespace gridpath
