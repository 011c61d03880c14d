#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "formats/json_entry.hpp"
#include "grid/area.hpp"

namespace gridpath::tiled {

/// Holds the tile data of a whole layer, or of one chunk of an infinite layer.
struct Block {
  Area cells;
  JsonEntry data;
};

[[nodiscard]] std::vector<Block> blocks_of(const JsonEntry& layer, bool is_infinite);

void for_each_tile(const Block& block, std::string_view compression,
                   const std::function<void(Point, std::uint32_t)>& visit);

}  // namespace gridpath::tiled
