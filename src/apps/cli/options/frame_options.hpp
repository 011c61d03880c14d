#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "cli/common/command.hpp"
#include "cli/output/coordinates.hpp"
#include "formats/common/read_options.hpp"

namespace gridpath::cli {

/// This implements `--world`. Options that take a point or a length are held back until the map is
/// read, and then receive their values in cells, so that no later code handles world units.
class FrameOptions {
 public:
  /// Adds `--world` to `command`, which must already have all its other options.
  void attach_to(Command& command);
  /// Sets the options that take points or lengths, now that the map's scale is known. Returns the
  /// coordinates to use for output. `path` names the map in errors.
  [[nodiscard]] Coordinates apply_frame(const LoadedMap& map, const std::filesystem::path& path,
                                        Walk walk);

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
