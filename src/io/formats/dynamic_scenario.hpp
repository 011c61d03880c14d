#pragma once

#include <filesystem>
#include <string>

#include "formats/patch_script.hpp"
#include "formats/scenario.hpp"
#include "formats/token_reader.hpp"

namespace gridpath {

[[nodiscard]] MapQueries read_dynamic_scenario(TokenReader tokens,
                                               const std::filesystem::path& folder);

/// Returns the text of a dynamic (version 2) scenario. `queries.script` must be set.
[[nodiscard]] std::string encode_dynamic_scenario(const MapQueries& queries);
[[nodiscard]] std::string encode_patches(const PatchScript& script);

}  // namespace gridpath
