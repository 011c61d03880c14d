#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "cli/common/command.hpp"
#include "cli/options/map_options.hpp"
#include "cli/output/map_context.hpp"

namespace gridpath::cli {

struct MapInContext {
  LoadedMap map;
  MapContext context;
};

/// This implements `--world`. Options that take a point or a length are held back until the map is
/// read, and then receive their values in cells, so that no later code handles world units.
class FrameOptions {
 public:
  /// Adds `--world` to `command`, which must already have all its other options.
  void attach_to(Command& command);
  /// Reads the map as `MapOptions::load` does, and then sets the options that take points or
  /// lengths.
  [[nodiscard]] MapInContext load(MapOptions& options, const std::filesystem::path& path);

  [[nodiscard]] bool is_world() const { return is_world_; }

 private:
  struct DeferredValue {
    Option option;
    std::string value;
  };

  void set_held_options(const Coordinates& coordinates);

  bool is_world_ = false;
  std::vector<DeferredValue> held_;
};

}  // namespace gridpath::cli
