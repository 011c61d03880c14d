#pragma once

#include <filesystem>
#include <string_view>

#include "cli/options/map_options.hpp"
#include "grid/grid.hpp"

namespace gridpath::cli {

/// What the page's download is called, and so what its commands call an edited map.
inline constexpr std::string_view edited_map_name = "edited.csv";

/// What the command line gave `view`. No request changes it.
struct ViewedMap {
  std::filesystem::path file;
  MapOptions options;
  Words algorithms;
  Grid grid;
};

}  // namespace gridpath::cli
