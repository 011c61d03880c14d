// Makes a plugin of an entry of the Grid-based Path Planning Competition, from its classic, its
// any-angle or its dynamic track. Compile it as C++17 or later with the entry's sources, in place
// of the start kit's main.cpp:
//
//   c++ -std=c++17 -O3 -shared -fPIC -fvisibility=hidden -I. gppc_adapter.cpp Entry.cpp -o entry.so
//
// -DGRIDPATH_GPPC_DYNAMIC says that the entry is for the dynamic track.
// -DGRIDPATH_GPPC_CELLS says that the entry writes every cell of a path, not only turning points.
// -DGRIDPATH_GPPC_ANY_PATH says that its paths need not be the shortest.

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <exception>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "Entry.h"
#include "gridpath_plugin.h"

namespace {

namespace fs = std::filesystem;

#ifdef GRIDPATH_GPPC_DYNAMIC
using EntryPoint = gppc_point;
#else
using EntryPoint = xyLoc;
#endif

constexpr bool is_any_angle = std::is_floating_point_v<decltype(EntryPoint::x)>;
static_assert(is_any_angle || sizeof(EntryPoint) == sizeof(GridpathPoint),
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

#ifdef GRIDPATH_GPPC_DYNAMIC

/// Calls an entry of the dynamic track, and keeps the bit arrays that it may read until it is
/// freed.
class CompetitionEntry {
 public:
  CompetitionEntry(const GridpathMap& map, FileName& file) : map_(&map) {
    const gppc_patch whole = patch_of({0, 0, map.width, map.height});
    gppc_preprocess_init_map(whole, file);
    data_ = gppc_search_init(whole, file);
  }
  CompetitionEntry(const CompetitionEntry&) = delete;
  CompetitionEntry& operator=(const CompetitionEntry&) = delete;
  ~CompetitionEntry() { gppc_free_data(data_); }

  static std::string name() { return gppc_get_name(); }

  /// Joins the parts in which the entry returns a path. An empty part withdraws those before it.
  void find_path(EntryPoint start, EntryPoint goal, std::vector<EntryPoint>& path) {
    for (bool goes_on = true; goes_on;) {
      const gppc_path part = gppc_get_path(data_, start, goal);
      if (part.length == 0) {
        path.clear();
        return;
      }
      path.insert(path.end(), part.path, part.path + part.length);
      goes_on = part.incomplete != 0;
    }
  }

  void update(const GridpathArea* areas, size_t count) {
    std::vector<gppc_patch> patches;
    for (const GridpathArea* area = areas; area != areas + count; ++area) {
      write_bits(*area, bits_.front(), (static_cast<size_t>(area->y) * map_->width) + area->x,
                 map_->width);
      patches.push_back(patch_of(*area));
    }
    gppc_map_change(data_, patches.data(), static_cast<uint32_t>(count));
  }

 private:
  /// Writes the cells of `area` into `bits`, from the bit `first` on, in rows `stride` bits apart.
  void write_bits(const GridpathArea& area, std::vector<uint8_t>& bits, size_t first,
                  size_t stride) const {
    for (int row = 0; row < area.height; ++row, first += stride) {
      const uint8_t* open = map_->open + (static_cast<size_t>(area.y + row) * map_->width) + area.x;
      for (size_t bit = first; bit < first + area.width; ++bit, ++open) {
        uint8_t& byte = bits[bit / 8];
        byte = static_cast<uint8_t>((byte & ~(1U << (bit % 8))) | (*open << (bit % 8)));
      }
    }
  }

  gppc_patch patch_of(const GridpathArea& area) {
    const auto narrow = [](int32_t number) { return static_cast<uint16_t>(number); };
    const size_t cells = static_cast<size_t>(area.width) * area.height;
    write_bits(area, bits_.emplace_back((cells + 7) / 8), 0, area.width);
    return {bits_.back().data(),
            narrow(area.width),
            narrow(area.height),
            {narrow(area.x), narrow(area.y)}};
  }

  const GridpathMap* map_;
  /// The first array is the whole map as it is now, and each later one is a patch.
  std::deque<std::vector<uint8_t>> bits_;
  void* data_ = nullptr;
};

#else

/// Calls an entry of the classic or the any-angle track.
class CompetitionEntry {
 public:
  CompetitionEntry(const GridpathMap& map, FileName& file)
      : open_(map.open, map.open + (static_cast<size_t>(map.width) * map.height)) {
    PreprocessMap(open_, map.width, map.height, file);
    data_ = PrepareForSearch(open_, map.width, map.height, file);
  }

  static std::string name() { return GetName(); }

  void find_path(EntryPoint start, EntryPoint goal, std::vector<EntryPoint>& path) {
    while (!GetPath(data_, start, goal, path)) {
      // The entry returns a path in parts, so it is called until the path is complete.
    }
  }

 private:
  std::vector<bool> open_;
  /// This is the entry's search data. The competition's interface has no call to free it.
  void* data_ = nullptr;
};

#endif

struct PreparedEntry {
  explicit PreparedEntry(const GridpathMap& map) : calls(map, file) {}

  ScratchFolder folder;
  FileName file{folder.path + "/index"};
  CompetitionEntry calls;
  int64_t stored_bytes = folder.bytes();
  std::vector<EntryPoint> path;
  std::vector<GridpathPoint> plane_path;
};

const char* keep_message(const std::exception& failure) {
  static std::string message;
  message = failure.what();
  return message.c_str();
}

void* prepare(const GridpathMap* map, const char** error) try {
  return new PreparedEntry(*map);
} catch (const std::exception& failure) {
  *error = keep_message(failure);
  return nullptr;
}

uint32_t bits_of(const EntryPoint& point) {
  uint32_t bits = 0;
  std::memcpy(&bits, &point, sizeof(bits));
  return bits;
}

bool is_same_point(const EntryPoint& one, const EntryPoint& other) {
  return bits_of(one) == bits_of(other);
}

/// Removes consecutive equal points, which the competition's validator accepts and gridpath's
/// checker does not. This call is timed, so it first counts repeats in a loop that vectorises.
void drop_repeats(std::vector<EntryPoint>& path) {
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
void write_in_half_cells(const std::vector<EntryPoint>& path, std::vector<GridpathPoint>& points) {
  const auto halves = [](double cells) { return static_cast<int16_t>(std::lround(2 * cells)); };
  points.clear();
  for (const EntryPoint& given : path) {
    const GridpathPoint point{halves(given.x), halves(given.y)};
    if (points.empty() || point.x != points.back().x || point.y != points.back().y) {
      points.push_back(point);
    }
  }
}

EntryPoint location_of(GridpathPoint cell) {
  return {static_cast<decltype(EntryPoint::x)>(cell.x),
          static_cast<decltype(EntryPoint::y)>(cell.y)};
}

int32_t solve(void* index, GridpathPoint start, GridpathPoint goal, GridpathAnswer* answer) try {
  auto& entry = *static_cast<PreparedEntry*>(index);
  entry.path.clear();
  entry.calls.find_path(location_of(start), location_of(goal), entry.path);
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
  static const std::string name = CompetitionEntry::name();
  static const GridpathPlugin plugin = describe(name);
  return &plugin;
}

#ifdef GRIDPATH_GPPC_DYNAMIC
int32_t gridpath_update(void* index, const GridpathArea* areas, size_t count,
                        const char** error) try {
  static_cast<PreparedEntry*>(index)->calls.update(areas, count);
  return 0;
} catch (const std::exception& failure) {
  *error = keep_message(failure);
  return GRIDPATH_FAILED;
}
#endif
