#include "files/unpacking.hpp"

#include <zstd.h>

#include <array>
#include <memory>
#include <new>

#include "files/inflater.hpp"
#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath {

using Piece = std::array<char, 1 << 14>;

void unpack_zlib_or_gzip(std::string_view packed, const PieceListener& on_piece) {
  Inflater inflater;
  Piece piece{};
  while (const std::size_t size = inflater.unpack(packed, piece)) {
    on_piece({piece.data(), size});
  }
  inflater.require_whole();
}

void unpack_zstd(std::string_view packed, const PieceListener& on_piece) {
  const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(),
                                                                        ZSTD_freeDCtx);
  if (!context) {
    throw std::bad_alloc();
  }
  Piece piece{};
  ZSTD_inBuffer input{packed.data(), packed.size(), 0};
  for (std::size_t wanted = 1; wanted != 0 || input.pos < input.size;) {
    ZSTD_outBuffer output{piece.data(), piece.size(), 0};
    wanted = ZSTD_decompressStream(context.get(), &output, &input);
    if (ZSTD_isError(wanted) != 0) {
      throw Error(concat("the compressed data is damaged (", ZSTD_getErrorName(wanted),
                         "); get a new copy"));
    }
    if (wanted != 0 && input.pos == input.size && output.pos < output.size) {
      throw Error("the compressed data is cut short; get a whole copy");
    }
    on_piece({piece.data(), output.pos});
  }
}

}  // namespace gridpath
