#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "files/file_error.hpp"
#include "simulate/world.hpp"

namespace gridpath {

/// This is a key and value in a simulation's JSON file that stand for a command-line option.
struct WorldOption {
  std::string key;
  std::string value;
  Place place;
};

struct WorldFile {
  /// The map's path is relative to the working folder, and not to the world file.
  std::filesystem::path map;
  std::vector<WorldOption> options;
  /// These are the units. One whose `size` is 0 gave no size, and takes `Rules::unit_size`.
  std::vector<UnitSpec> units;
  std::vector<Event> events;
};

/// Reads a world file. Throws an `Error` that names the entry at fault.
[[nodiscard]] WorldFile read_world_file(const std::filesystem::path& path);

}  // namespace gridpath
