#pragma once

#include <span>
#include <string>
#include <string_view>

#include "files/input_file.hpp"
#include "formats/read_options.hpp"

namespace gridpath {

/// The legend for a query from water to water, which the format allows.
inline constexpr std::string_view water_legend = "W=1,.=wall,G=wall,S=wall";

/// Reads a Moving AI `.map`: a header of four lines, then a letter for each cell.
[[nodiscard]] LoadedMap read_movingai_map(InputFile& input, const ReadOptions& options);

/// Throws an `Error` for a map with costs, which the format cannot hold.
[[nodiscard]] std::string write_movingai_map(const Grid& grid);

/// One row of the built-in letters, which must fill `row` exactly.
void read_map_letters(std::string_view line, std::span<double> row);

}  // namespace gridpath
