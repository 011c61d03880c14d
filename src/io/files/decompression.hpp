#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>

struct z_stream_s;  // NOLINT(readability-identifier-naming): zlib's name.

namespace gridpath {

/// Unpacks zlib or gzip data piece by piece, so that the caller decides how much there may be.
class Inflater {
 public:
  Inflater();
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater();

  /// Unpacks bytes from the front of `packed` into `room`, until one is empty or the other full,
  /// and returns how many it wrote. Compressed streams may follow one another, each padded with
  /// zeros. Throws an `Error` for damaged data.
  std::size_t unpack(std::string_view& packed, std::span<char> room);

  /// Throws an `Error` unless the data unpacked so far ends with a complete stream.
  void require_whole() const;

 private:
  void skip_padding(std::string_view& packed);

  std::unique_ptr<z_stream_s> stream_;
  bool is_whole_ = false;
  std::size_t padding_ = 0;
};

using PieceHandler = std::function<void(std::string_view)>;

/// Unpacks all of `packed`, and passes it to `on_piece` in pieces, so that the caller can limit its
/// size. Throws an `Error` if the data is damaged or cut short. So does `unpack_zstd`.
void unpack_zlib_or_gzip(std::string_view packed, const PieceHandler& on_piece);
void unpack_zstd(std::string_view packed, const PieceHandler& on_piece);

}  // namespace gridpath
