// This header declares the interface of an entry of the Grid-based Path Planning Competition's
// dynamic track, for testing the adapter.
#pragma once

#include <cstdint>

// NOLINTBEGIN(readability-identifier-naming): the competition's names.
extern "C" {

struct gppc_point {
  std::uint16_t x;
  std::uint16_t y;
};

/// This is a part of a path. If it is `incomplete`, the entry is called again for the next part.
struct gppc_path {
  const gppc_point* path;
  std::uint32_t length;
  std::uint8_t incomplete;
};

/// This is a rectangle whose top left is `pos`. It has a bit for each cell, row by row and from the
/// lowest bit of each byte, which is 1 if the cell is free.
struct gppc_patch {
  const std::uint8_t* bitarray;
  std::uint16_t width;
  std::uint16_t height;
  gppc_point pos;
};

void gppc_preprocess_init_map(gppc_patch map, const char* file);
void* gppc_search_init(gppc_patch map, const char* file);
void gppc_map_change(void* data, const gppc_patch* patches, std::uint32_t count);
gppc_path gppc_get_path(void* data, gppc_point start, gppc_point goal);
void gppc_free_data(void* data);
const char* gppc_get_name();
}
// NOLINTEND(readability-identifier-naming)
