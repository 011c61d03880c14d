#pragma once

#include <filesystem>
#include <string>

#include "formats/common/legend.hpp"
#include "formats/queries/patch_script.hpp"

namespace gridpath {

/// Reads the patch file of a dynamic scenario, and returns a script with no placements yet. The
/// legend gives costs to the patches that are written in letters.
[[nodiscard]] PatchScript read_patches(const std::filesystem::path& path, const Legend& legend);

/// Returns the text of a patch file: in letters, or in numbers if the script has terrain costs.
[[nodiscard]] std::string encode_patches(const PatchScript& script);

}  // namespace gridpath
