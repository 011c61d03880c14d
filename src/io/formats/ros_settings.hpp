#pragma once

#include <array>
#include <string>
#include <vector>

#include "files/input_file.hpp"
#include "gridpath/frame.hpp"

namespace gridpath {

enum class RosMode : std::uint8_t { trinary, scale, raw };

constexpr auto names_of(RosMode) {
  return std::to_array<std::string_view>({"trinary", "scale", "raw"});
}

/// What the YAML of a ROS map says.
struct RosSettings {
  std::string image;
  /// Without its size.
  Frame frame;
  RosMode mode = RosMode::trinary;
  bool negate = false;
  double occupied_thresh = 0;
  double free_thresh = 0;
};

/// It adds to `notes` what it had to assume.
[[nodiscard]] RosSettings read_ros_settings(InputFile& input, std::vector<std::string>& notes);

}  // namespace gridpath
