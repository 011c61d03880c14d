#pragma once

#include <filesystem>
#include <string>

#include "gridpath/formats/line_reader.hpp"
#include "gridpath/formats/patch_script.hpp"
#include "gridpath/formats/scenario.hpp"

namespace gridpath {

/// Reads a scenario of the Grid-based Path Planning Competition's dynamic track, after its line
/// `version 2`, and the patch file that it names.
[[nodiscard]] MapQueries read_dynamic_scenario(LineReader& lines,
                                               const std::filesystem::path& folder);

/// The queries must have a script.
[[nodiscard]] std::string encode_dynamic_scenario(const MapQueries& queries);
[[nodiscard]] std::string encode_patches(const PatchScript& script);

}  // namespace gridpath
