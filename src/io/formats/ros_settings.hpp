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

/// Holds the settings in the YAML file of a ROS map.
struct RosSettings {
  std::string image;
  /// The frame lacks its width and height, which come from the image.
  Frame frame;
  RosMode mode = RosMode::trinary;
  bool negate = false;
  double occupied_thresh = 0;
  double free_thresh = 0;
};

[[nodiscard]] RosSettings read_ros_settings(InputFile& input, std::vector<std::string>& notes);

}  // namespace gridpath
