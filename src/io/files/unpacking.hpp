#pragma once

#include <functional>
#include <string_view>

// These unpack data that is held whole, and hand it over piece by piece, so that the listener
// decides how much there may be. They throw an `Error` if it is damaged or cut short.

namespace gridpath {

using PieceListener = std::function<void(std::string_view)>;

void unpack_zlib_or_gzip(std::string_view packed, const PieceListener& on_piece);
void unpack_zstd(std::string_view packed, const PieceListener& on_piece);

}  // namespace gridpath
