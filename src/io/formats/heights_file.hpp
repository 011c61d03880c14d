#pragma once

#include <filesystem>

#include "formats/common/read_options.hpp"
#include "gridpath/elevation.hpp"

namespace gridpath {

struct LoadedHeights {
  std::filesystem::path file;
  Elevation elevation;
  /// This is a map of even ground, with a wall for each missing height. It has the file's place in
  /// the world, if any, and the reader's notes.
  LoadedMap ground;
  /// This is the side of a cell that searches take: the file's, until the caller sets another.
  double cell_size = 1;
};

/// Reads heights from a file in any format that holds numbers. Its notes and errors name the file.
[[nodiscard]] LoadedHeights read_heights(const std::filesystem::path& path,
                                         ReadOptions options = {});

/// True if two cell sizes differ by no more than files round them.
[[nodiscard]] bool is_same_cell_size(double one, double other);

/// Makes a wall of each cell of `map` that lacks a height, and gives the map the place of the
/// heights if it has none. Throws an `Error` that names `path`, the map's file, unless the two have
/// the same cells. Does nothing if `heights` is null.
void fit_to_heights(LoadedMap& map, const std::filesystem::path& path,
                    const LoadedHeights* heights);

/// Throws an `Error` if a height is missing, since a dynamic scenario's patches may open any cell.
/// Does nothing if `heights` is null.
void require_every_height(const LoadedHeights* heights);

}  // namespace gridpath
