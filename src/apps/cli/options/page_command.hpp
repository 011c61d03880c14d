#pragma once

#include <filesystem>

#include "cli/options/map_options.hpp"
#include "draw/scene.hpp"

namespace gridpath::cli {

/// False for stdin and for a pipe, which no later command can name.
[[nodiscard]] bool can_be_read_again(const std::filesystem::path& map);

/// The `solve` command that a saved page offers, with `more` options after those of the map.
[[nodiscard]] PageCommand page_command(const std::filesystem::path& map, const MapOptions& options,
                                       const Grid& grid, const Words& more = {});

}  // namespace gridpath::cli
