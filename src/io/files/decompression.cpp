#include "files/decompression.hpp"

#define ZLIB_CONST
#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <limits>
#include <memory>
#include <new>

#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

using Piece = std::array<char, 1 << 14>;

uInt capped(std::size_t size) {
  return static_cast<uInt>(std::min<std::size_t>(size, std::numeric_limits<uInt>::max()));
}

}  // namespace

Inflater::Inflater() : stream_(std::make_unique<z_stream>()) {
  constexpr int either_header = 32;
  if (inflateInit2(stream_.get(), MAX_WBITS + either_header) != Z_OK) {
    throw std::bad_alloc();
  }
}

Inflater::~Inflater() { inflateEnd(stream_.get()); }

std::size_t Inflater::unpack(std::string_view& packed, std::span<char> room) {
  z_stream& stream = *stream_;
  stream.next_out = reinterpret_cast<Bytef*>(room.data());
  stream.avail_out = capped(room.size());
  while (stream.avail_out > 0) {
    if (is_whole_) {
      skip_padding(packed);
      if (packed.empty()) {
        break;
      }
      inflateReset(&stream);
    }
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = capped(packed.size());
    const int status = inflate(&stream, Z_NO_FLUSH);
    packed.remove_prefix(capped(packed.size()) - stream.avail_in);
    is_whole_ = status == Z_STREAM_END;
    if (status == Z_BUF_ERROR) {
      break;  // zlib needs more input.
    }
    if (status != Z_OK && !is_whole_) {
      throw Error(fmt::format("the compressed data is damaged ({}); get a new copy",
                              stream.msg == nullptr ? zError(status) : stream.msg));
    }
  }
  return capped(room.size()) - stream.avail_out;
}

/// Skips the zeros with which tapes and block devices pad a file. No stream starts with a zero.
void Inflater::skip_padding(std::string_view& packed) {
  constexpr std::size_t max_padding = std::size_t{1} << 24;
  const std::size_t zeros = std::min(packed.find_first_not_of('\0'), packed.size());
  packed.remove_prefix(zeros);
  padding_ += zeros;
  if (padding_ > max_padding) {
    throw Error(
        fmt::format("the zeros after the compressed data pass the limit of {} bytes", max_padding));
  }
}

void Inflater::require_whole() const {
  if (!is_whole_) {
    throw Error("the compressed data is cut short; get a whole copy");
  }
}

void unpack_zlib_or_gzip(std::string_view packed, const PieceHandler& on_piece) {
  Inflater inflater;
  Piece piece{};
  while (const std::size_t size = inflater.unpack(packed, piece)) {
    on_piece({piece.data(), size});
  }
  inflater.require_whole();
}

void unpack_zstd(std::string_view packed, const PieceHandler& on_piece) {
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
