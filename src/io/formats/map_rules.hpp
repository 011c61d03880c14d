#pragma once

#include <filesystem>

#include "formats/common/read_options.hpp"

namespace gridpath {

/// Fits a map that a scenario names to the heights and links of `options`, and notes there the
/// rules that the map itself sets. Throws an `Error` if it does not fit them, or if it sets other
/// rules than an earlier map did.
void fit_to_rules(LoadedMap& map, const std::filesystem::path& path, const ReadOptions& options);

/// Returns the fences that a map sets, with the links of a file in their place where it has any.
[[nodiscard]] Links with_fences(const Links* from_file, std::span<const Link> fences);

}  // namespace gridpath
