#pragma once

#include "files/input_file.hpp"
#include "formats/read_options.hpp"

namespace gridpath {

/// Reads the YAML of ROS's map server, and the picture that it names.
[[nodiscard]] LoadedMap read_ros_map(InputFile& input, const ReadOptions& options);

}  // namespace gridpath
