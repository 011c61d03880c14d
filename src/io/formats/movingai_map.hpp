#pragma once

#include <span>
#include <string>
#include <string_view>

#include "files/input_file.hpp"
#include "formats/common/read_options.hpp"

namespace gridpath {

/// This legend makes water free and land a wall, since the format allows paths within water.
inline constexpr std::string_view water_legend = "W=1,.=wall,G=wall,S=wall";

/// Reads a Moving AI `.map`: a header of four lines, then a letter for each cell.
[[nodiscard]] LoadedMap read_movingai_map(InputFile& input, const ReadOptions& options);

/// Returns the text of a Moving AI `.map`. The format holds only walls, so costs are not written.
[[nodiscard]] std::string write_movingai_map(const Grid& grid);

/// Turns a line of the built-in map letters into costs. Throws an `Error` unless they fill `row`.
void read_map_letters(std::string_view line, std::span<double> row);

}  // namespace gridpath
