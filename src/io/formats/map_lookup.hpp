#pragma once

#include <filesystem>

#include "formats/read_options.hpp"
#include "formats/scenario.hpp"

namespace gridpath {

struct FoundMap {
  std::filesystem::path path;
  LoadedMap map;
};

/// Finds the map that some rows of `scenario` name, looking in `maps_folder` first unless that is
/// empty. Published names can lead to another map of the same name, so the size must fit too.
/// Throws an `Error` that lists what was tried. A dynamic scenario is its own map, as it starts.
[[nodiscard]] FoundMap find_map(const std::filesystem::path& scenario, const MapQueries& queries,
                                const std::filesystem::path& maps_folder,
                                const ReadOptions& options);

/// Says so if most ends lie on walls, and the map's numbers could be read the other way.
[[nodiscard]] std::optional<std::string> doubt_reading(const FoundMap& found,
                                                       const MapQueries& queries);

/// Throws the doubt as an `Error` if the user has chosen no reading, and the scenario lists no cost
/// by which a wrong one would fail.
void require_chosen_reading(const std::string& doubt, const MapQueries& queries,
                            const ReadOptions& options);

/// Keeps outputs off any file that may be the map of rows which are left out.
void enter_unread_map(const std::filesystem::path& scenario, const MapQueries& queries,
                      const std::filesystem::path& maps_folder);

/// The name of the folder that holds a scenario.
[[nodiscard]] std::string family_of(const std::filesystem::path& scenario);

}  // namespace gridpath
