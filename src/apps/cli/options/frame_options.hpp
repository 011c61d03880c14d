#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "cli/common/command.hpp"
#include "cli/output/coordinates.hpp"
#include "formats/read_options.hpp"

namespace gridpath::cli {

/// `--world`. Under it, the options for places and lengths wait for the map, and are then given
/// their values in cells, so that nothing behind them knows of the world.
class FrameOptions {
 public:
  /// Call once the command has all its other options.
  void govern(Command& command);
  /// Call as soon as the map has been read.
  [[nodiscard]] Coordinates settle(const LoadedMap& map, const std::filesystem::path& path);

  [[nodiscard]] bool is_world() const { return is_world_; }

 private:
  struct Held {
    Option option;
    std::string value;
  };

  void release(const std::optional<Frame>& frame);

  bool is_world_ = false;
  std::vector<Held> held_;
};

}  // namespace gridpath::cli
