#pragma once

#include <string_view>

#include "draw/raster.hpp"

namespace gridpath {

/// The room that a letter takes, in dots.
inline constexpr Extent letter_box{6, 9};

/// Writes from a top left corner, with dots of `dot` pixels a side. A byte that the font lacks
/// becomes a question mark.
void write_text(Raster& picture, Point corner, std::string_view text, int dot, Ink ink);

}  // namespace gridpath
