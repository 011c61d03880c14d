#pragma once

#include <filesystem>
#include <string>

#include "formats/patch_script.hpp"
#include "formats/scenario.hpp"
#include "formats/token_reader.hpp"

namespace gridpath {

/// Reads a scenario of the Grid-based Path Planning Competition's dynamic track, after its words
/// `version 2`, and the patch file that it names.
[[nodiscard]] MapQueries read_dynamic_scenario(TokenReader tokens,
                                               const std::filesystem::path& folder);

/// The queries must have a script.
[[nodiscard]] std::string encode_dynamic_scenario(const MapQueries& queries);
[[nodiscard]] std::string encode_patches(const PatchScript& script);

}  // namespace gridpath
