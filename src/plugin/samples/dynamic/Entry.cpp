// This sample entry of the dynamic track uses all that the competition allows. It follows the
// patches on a copy of the map, also reads the whole map that it was first given, and returns a
// query's start before it knows whether there is a path.
#include "Entry.h"

#include <stdexcept>
#include <vector>

#include "../sample_search.hpp"

namespace {

bool bit_of(const gppc_patch& patch, int cell) {
  return ((patch.bitarray[cell / 8] >> (cell % 8)) & 1) != 0;
}

struct DynamicSearch {
  gppc_patch map;
  sample::Search search;
  /// This holds the start alone after the first call for a query, and the whole path after the
  /// second.
  std::vector<gppc_point> path;

  void lay(const gppc_patch& patch) {
    for (int cell = 0; cell < patch.width * patch.height; ++cell) {
      const int x = patch.pos.x + (cell % patch.width);
      const int y = patch.pos.y + (cell / patch.width);
      search.costs[(y * search.width) + x] = bit_of(patch, cell) ? 1 : 0;
    }
  }
};

}  // namespace

void gppc_preprocess_init_map(gppc_patch, const char*) {}

void* gppc_search_init(gppc_patch map, const char*) {
  const std::vector<double> walls(static_cast<std::size_t>(map.width) * map.height);
  auto* const entry = new DynamicSearch{map, {map.width, map.height, walls, {}}, {}};
  entry->lay(map);
  return entry;
}

void gppc_map_change(void* data, const gppc_patch* patches, std::uint32_t count) {
  DynamicSearch& entry = *static_cast<DynamicSearch*>(data);
  for (std::uint32_t number = 0; number < count; ++number) {
    entry.lay(patches[number]);
  }
  for (int cell = 0; cell < entry.map.width * entry.map.height; ++cell) {
    if (bit_of(entry.map, cell) != (entry.search.costs[cell] > 0)) {
      throw std::logic_error("the patches and the whole map disagree");
    }
  }
}

gppc_path gppc_get_path(void* data, gppc_point start, gppc_point goal) {
  DynamicSearch& entry = *static_cast<DynamicSearch*>(data);
  if (entry.path.size() != 1) {
    entry.path = {start};
    return {entry.path.data(), 1, 1};
  }
  entry.path = entry.search.find_path(start, goal);
  if (entry.path.empty()) {
    return {};
  }
  return {&entry.path[1], static_cast<std::uint32_t>(entry.path.size() - 1), 0};
}

void gppc_free_data(void* data) { delete static_cast<DynamicSearch*>(data); }

const char* gppc_get_name() { return "sample dynamic entry"; }
