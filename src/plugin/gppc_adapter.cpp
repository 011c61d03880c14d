// Makes a plugin of an entry of the Grid-based Path Planning Competition, from its classic or its
// any-angle track. Compile it as C++17 or later with the entry's sources, in place of the start
// kit's main.cpp:
//
//   c++ -std=c++17 -O3 -shared -fPIC -fvisibility=hidden -I. gppc_adapter.cpp Entry.cpp -o entry.so
//
// -DGRIDPATH_GPPC_CELLS says that the entry writes every cell of a path, not only turning points.
// -DGRIDPATH_GPPC_ANY_PATH says that its paths need not be the shortest.

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "Entry.h"
#include "gridpath_plugin.h"

namespace {

namespace fs = std::filesystem;

constexpr bool is_any_angle = std::is_floating_point_v<decltype(xyLoc::x)>;
static_assert(is_any_angle || sizeof(xyLoc) == sizeof(GridpathPoint),
              "cells are handed over without a copy");

/// This temporary folder holds the entry's preprocessed data.
struct ScratchFolder {
  std::string path = (fs::temp_directory_path() / "gridpath-gppc-XXXXXX").string();

  ScratchFolder() {
    if (mkdtemp(path.data()) == nullptr) {
      throw std::runtime_error("cannot make the folder " + path);
    }
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  [[nodiscard]] int64_t bytes() const {
    std::uintmax_t sum = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
      sum += entry.is_regular_file() ? entry.file_size() : 0;
    }
    return static_cast<int64_t>(sum);
  }
};

/// This file name converts to each type that entries take: a string, const or not, or a C string.
struct FileName : std::string {
  operator char*() { return data(); }
};

struct PreparedEntry {
  ScratchFolder folder;
  FileName file{folder.path + "/index"};
  std::vector<bool> open;
  /// This is the entry's search data. The competition's interface has no call to free it.
  void* data = nullptr;
  int64_t stored_bytes = 0;
  std::vector<xyLoc> path;
  std::vector<GridpathPoint> plane_path;
};

const char* keep_message(const std::exception& failure) {
  static std::string message;
  message = failure.what();
  return message.c_str();
}

void* prepare(const GridpathMap* map, const char** error) try {
  auto entry = std::make_unique<PreparedEntry>();
  entry->open.assign(map->open, map->open + (static_cast<size_t>(map->width) * map->height));
  PreprocessMap(entry->open, map->width, map->height, entry->file);
  entry->data = PrepareForSearch(entry->open, map->width, map->height, entry->file);
  entry->stored_bytes = entry->folder.bytes();
  return entry.release();
} catch (const std::exception& failure) {
  *error = keep_message(failure);
  return nullptr;
}

uint32_t bits_of(const xyLoc& point) {
  uint32_t bits = 0;
  std::memcpy(&bits, &point, sizeof(bits));
  return bits;
}

bool is_same_point(const xyLoc& one, const xyLoc& other) { return bits_of(one) == bits_of(other); }

/// Removes consecutive equal points, which the competition's validator accepts and gridpath's
/// checker does not. This call is timed, so it first counts repeats in a loop that vectorises.
void drop_repeats(std::vector<xyLoc>& path) {
  unsigned repeats = 0;
  for (size_t place = 1; place < path.size(); ++place) {
    repeats += is_same_point(path[place - 1], path[place]) ? 1 : 0;
  }
  if (repeats > 0) {
    path.erase(std::unique(path.begin(), path.end(), is_same_point), path.end());
  }
}

/// Converts `path` to half-cell coordinates, rounding each point to the nearest. The checker judges
/// the rounded path.
void write_in_half_cells(const std::vector<xyLoc>& path, std::vector<GridpathPoint>& points) {
  const auto halves = [](double cells) { return static_cast<int16_t>(std::lround(2 * cells)); };
  points.clear();
  for (const xyLoc& given : path) {
    const GridpathPoint point{halves(given.x), halves(given.y)};
    if (points.empty() || point.x != points.back().x || point.y != points.back().y) {
      points.push_back(point);
    }
  }
}

xyLoc location_of(GridpathPoint cell) {
  return {static_cast<decltype(xyLoc::x)>(cell.x), static_cast<decltype(xyLoc::y)>(cell.y)};
}

int32_t solve(void* index, GridpathPoint start, GridpathPoint goal, GridpathAnswer* answer) try {
  auto& entry = *static_cast<PreparedEntry*>(index);
  entry.path.clear();
  while (!GetPath(entry.data, location_of(start), location_of(goal), entry.path)) {
    // The entry returns a path in parts, so it is called until the path is complete.
  }
  if (is_any_angle) {
    write_in_half_cells(entry.path, entry.plane_path);
    answer->points = entry.plane_path.data();
    answer->point_count = entry.plane_path.size();
  } else {
    drop_repeats(entry.path);
    answer->points = reinterpret_cast<const GridpathPoint*>(entry.path.data());
    answer->point_count = entry.path.size();
  }
  // Some entries answer "no path" with the start alone.
  return answer->point_count < 2 ? GRIDPATH_NO_PATH : GRIDPATH_FOUND;
} catch (const std::exception& failure) {
  answer->error = keep_message(failure);
  return GRIDPATH_FAILED;
}

/// Returns the size of the entry's files, which is how the competition measures an index, or -1 if
/// they are empty.
int64_t index_bytes(const void* index) {
  const int64_t bytes = static_cast<const PreparedEntry*>(index)->stored_bytes;
  return bytes > 0 ? bytes : -1;
}

GridpathPlugin describe(const std::string& name) {
  GridpathPlugin plugin{};
  plugin.version = GRIDPATH_PLUGIN_VERSION;
  plugin.name = name.c_str();
  plugin.supports = GRIDPATH_MOVES_8_FORBID;
#ifdef GRIDPATH_GPPC_ANY_PATH
  plugin.quality = GRIDPATH_ANY_PATH;
#else
  plugin.quality = GRIDPATH_SHORTEST;
#endif
#ifdef GRIDPATH_GPPC_CELLS
  plugin.path_form = GRIDPATH_CELLS;
#else
  plugin.path_form = GRIDPATH_TURNS;
#endif
  if (is_any_angle) {
    plugin.supports |= GRIDPATH_ANCHOR_CORNER;
    plugin.path_form = GRIDPATH_PLANE;
  }
  plugin.prepare = prepare;
  plugin.solve = solve;
  plugin.free_index = [](void* index) { delete static_cast<PreparedEntry*>(index); };
  plugin.index_bytes = index_bytes;
  return plugin;
}

}  // namespace

const GridpathPlugin* gridpath_get_plugin() {
  static const std::string name = GetName();
  static const GridpathPlugin plugin = describe(name);
  return &plugin;
}
