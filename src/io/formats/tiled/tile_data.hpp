#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "formats/json_entry.hpp"
#include "grid/area.hpp"

namespace gridpath::tiled {

/// A whole layer, or a chunk of an infinite one.
struct Block {
  Area cells;
  JsonEntry data;
};

[[nodiscard]] std::vector<Block> blocks_of(const JsonEntry& layer, bool is_infinite);

/// Gives each cell that is not empty, and its tile with the flips. Throws an `Error` unless there
/// is exactly one id for each cell.
void for_each_tile(const Block& block, std::string_view compression,
                   const std::function<void(Point, std::uint32_t)>& visit);

}  // namespace gridpath::tiled
