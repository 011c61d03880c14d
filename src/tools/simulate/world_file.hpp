#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "files/file_error.hpp"
#include "simulate/world.hpp"

namespace gridpath {

/// A key of a world file that is left for the command to understand.
struct WorldOption {
  std::string key;
  std::string value;
  Place place;
};

struct WorldFile {
  /// As seen from the working folder.
  std::filesystem::path map;
  std::vector<WorldOption> options;
  /// Size 0 stands for the rules' unit size.
  std::vector<UnitSpec> units;
  std::vector<Event> events;
};

/// Throws an `Error` that names the entry at fault.
[[nodiscard]] WorldFile read_world_file(const std::filesystem::path& path);

}  // namespace gridpath
