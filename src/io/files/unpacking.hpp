#pragma once

#include <functional>
#include <string_view>


namespace gridpath {

using PieceListener = std::function<void(std::string_view)>;

/// Unpacks all of `packed`, and passes it to `on_piece` in pieces, so that the caller can limit its
/// size. Throws an `Error` if the data is damaged or cut short. So does `unpack_zstd`.
void unpack_zlib_or_gzip(std::string_view packed, const PieceListener& on_piece);
void unpack_zstd(std::string_view packed, const PieceListener& on_piece);

}  // namespace gridpath
