#pragma once

#include <filesystem>

#include "formats/common/read_options.hpp"
#include "formats/queries/scenario.hpp"

namespace gridpath {

struct FoundMap {
  std::filesystem::path path;
  LoadedMap map;
};

/// Finds and reads the map that `queries` name, looking first in `maps_folder` if that is given.
/// Different maps can share a name, so the size must fit too. Throws an `Error` that lists the
/// paths tried. For a dynamic scenario it returns the map that its first query sees.
[[nodiscard]] FoundMap find_map(const std::filesystem::path& scenario, const MapQueries& queries,
                                const std::filesystem::path& maps_folder,
                                const ReadOptions& options);

/// Returns a warning if most queries have an end on a wall and the map is a grid of numbers, which
/// suggests that its walls were read as costs or its costs as walls.
[[nodiscard]] std::optional<std::string> warn_of_misread_cells(const FoundMap& found,
                                                               const MapQueries& queries);

/// Throws `warning` as an `Error` if the user has not said whether the map's numbers are walls or
/// costs, and the scenario lists no cost that would expose a wrong guess.
void require_explicit_cells(const std::string& warning, const MapQueries& queries,
                            const ReadOptions& options);

/// Registers each file that could be the map of `queries`, which are being skipped, as an input of
/// the command, so that no output overwrites it.
void register_unread_map(const std::filesystem::path& scenario, const MapQueries& queries,
                         const std::filesystem::path& maps_folder);

/// Returns the name of the folder that holds a scenario.
[[nodiscard]] std::string family_of(const std::filesystem::path& scenario);

}  // namespace gridpath
