#pragma once

#include <span>
#include <string>

#include "files/input_file.hpp"
#include "formats/common/read_options.hpp"

namespace gridpath {

/// Reads a NumPy array of two dimensions, whose numbers mean what those of a CSV grid do.
[[nodiscard]] LoadedMap read_npy_map(InputFile& input, const ReadOptions& options);

/// Returns a .npy file of bytes 0 and 1, or for a map with costs, of doubles with 0 for a wall.
[[nodiscard]] std::string write_npy_map(const Grid& grid);

/// Returns a .npy 1.0 header for two or more dimensions in C order. `type` is such as "<f8".
[[nodiscard]] std::string npy_header(std::string_view type, std::span<const std::size_t> shape);

}  // namespace gridpath
