#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>
#include <exception>
#include <new>
#include <span>
#include <vector>

#include "files/picture.hpp"
#include "gridpath/error.hpp"

namespace gridpath {
namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";

/// Owns libpng's state, and turns its long jumps into exceptions.
class Libpng {
 public:
  explicit Libpng(InputFile& input)
      : input_(&input),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) {
      png_destroy_read_struct(&png_, nullptr, nullptr);
      throw std::bad_alloc();
    }
    png_set_read_fn(png_, this, on_read);
  }
  Libpng(const Libpng&) = delete;
  Libpng& operator=(const Libpng&) = delete;
  ~Libpng() { png_destroy_read_struct(&png_, &info_, nullptr); }

  /// Calls `steps` with libpng's state, and throws an `Error` if libpng fails. A failure leaves
  /// `steps` by a long jump, so `steps` must hold nothing with a destructor.
  template <class Steps>
  void run(Steps steps) {
    if (setjmp(png_jmpbuf(png_)) != 0) {
      throw_failure();
    }
    steps(png_, info_);
  }

 private:
  [[noreturn]] void throw_failure() const {
    if (read_failure_) {
      std::rethrow_exception(read_failure_);
    }
    throw Error(fmt::format("the PNG is damaged ({}); get a new copy", message_.data()));
  }

  static void on_error(png_structp png, const char* message) {
    auto& kept = static_cast<Libpng*>(png_get_error_ptr(png))->message_;
    std::snprintf(kept.data(), kept.size(), "%s", message);
    png_longjmp(png, 1);
  }

  static void on_warning(png_structp, const char*) {}

  static void on_read(png_structp png, png_bytep bytes, std::size_t size) {
    if (!static_cast<Libpng*>(png_get_io_ptr(png))->fill({bytes, size})) {
      png_error(png, "it is cut short");
    }
  }

  bool fill(std::span<png_byte> room) noexcept {
    try {
      while (!room.empty() && !input_->at_end()) {
        const std::string_view piece = input_->pending().substr(0, room.size());
        std::ranges::copy(piece, room.begin());
        input_->consume(piece.size());
        room = room.subspan(piece.size());
      }
    } catch (...) {
      read_failure_ = std::current_exception();
    }
    return room.empty();
  }

  InputFile* input_;
  std::array<char, 200> message_{};
  std::exception_ptr read_failure_;
  png_structp png_;
  png_infop info_;
};

struct Header {
  png_uint_32 width = 0;
  png_uint_32 height = 0;
  bool is_interlaced = false;
  /// The palette is empty unless the pixels are indexes into it.
  std::span<const png_color> palette;
  std::span<const png_byte> palette_alphas;
};

Header read_header(png_structp png, png_infop info) {
  png_set_sig_bytes(png, signature.size());
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // `Decoder` has a lower limit.
  // This skips every chunk but those for pixels and transparency, so none can unpack to gigabytes.
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
  png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
  png_set_benign_errors(png, 0);
  png_read_info(png, info);
  Header header{.width = png_get_image_width(png, info),
                .height = png_get_image_height(png, info),
                .is_interlaced = png_get_interlace_type(png, info) != PNG_INTERLACE_NONE};
  if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE) {
    png_colorp colours = nullptr;
    png_bytep alphas = nullptr;
    int colour_count = 0;
    int alpha_count = 0;
    png_get_PLTE(png, info, &colours, &colour_count);
    png_get_tRNS(png, info, &alphas, &alpha_count, nullptr);
    header.palette = std::span(colours, colour_count);
    header.palette_alphas = std::span(alphas, alpha_count);
  }
  return header;
}

/// Tells libpng to deliver each sample or palette index in whole bytes.
void choose_layout(png_structp png, png_infop info) {
  if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE) {
    png_set_packing(png);  // libpng's own look-up would make an index past the palette black.
  } else {
    png_set_expand(png);
  }
  png_read_update_info(png, info);
}

class Decoder {
 public:
  Decoder(InputFile& input, const PixelRows& on_row) : libpng_(input), on_row_(&on_row) {
    libpng_.run([this](png_structp png, png_infop info) { header_ = read_header(png, info); });
    require_picture_size(header_.width, header_.height);
    libpng_.run([this](png_structp png, png_infop info) {
      choose_layout(png, info);
      channels_ = png_get_channels(png, info);
      sample_bytes_ = png_get_bit_depth(png, info) / 8;
    });
    row_.resize(header_.width * pixel_bytes());
    pixels_.resize(header_.width);
  }

  void read_pixels() {
    if (header_.is_interlaced) {
      read_interlaced();
    } else {
      for (std::size_t y = 0; y < header_.height; ++y) {
        read_row();
        pass_on_row();
      }
    }
    libpng_.run([](png_structp png, png_infop info) { png_read_end(png, info); });
  }

 private:
  using Bytes = std::vector<png_byte>;

  [[nodiscard]] std::size_t pixel_bytes() const { return channels_ * sample_bytes_; }

  void read_row() {
    libpng_.run([this](png_structp png, png_infop) { png_read_row(png, row_.data(), nullptr); });
  }

  /// Reads an interlaced PNG. Its passes are kept apart until all have come, so that memory grows
  /// with the data that is really there and not with the size that the header claims.
  void read_interlaced() {
    std::array<Bytes, PNG_INTERLACE_ADAM7_PASSES> passes;
    for (std::size_t pass = 0; pass < passes.size(); ++pass) {
      const std::span part = std::span(row_).first(columns_in(pass) * pixel_bytes());
      while (passes[pass].size() < part.size() * PNG_PASS_ROWS(header_.height, pass)) {
        read_row();
        passes[pass].insert(passes[pass].end(), part.begin(), part.end());
      }
    }
    for (std::size_t y = 0; y < header_.height; ++y) {
      for (std::size_t pass = 0; pass < passes.size(); ++pass) {
        if (PNG_ROW_IN_INTERLACE_PASS(y, pass) != 0) {
          copy_from_pass(passes[pass], pass, y >> PNG_PASS_ROW_SHIFT(pass));
        }
      }
      pass_on_row();
    }
  }

  void copy_from_pass(const Bytes& bytes, std::size_t pass, std::size_t row) {
    const std::size_t columns = columns_in(pass);
    for (std::size_t column = 0; column < columns; ++column) {
      std::copy_n(&bytes[((row * columns) + column) * pixel_bytes()], pixel_bytes(),
                  &row_[PNG_COL_FROM_PASS_COL(column, pass) * pixel_bytes()]);
    }
  }

  [[nodiscard]] std::size_t columns_in(std::size_t pass) const {
    return PNG_PASS_COLS(header_.width, pass);
  }

  void pass_on_row() {
    if (header_.palette.empty()) {
      unpack_pixels(row_, channels_, sample_bytes_ == 2 ? 65535 : 255, pixels_);
    } else {
      std::ranges::transform(row_, pixels_.begin(),
                             [this](png_byte place) { return from_palette(place); });
    }
    (*on_row_)(pixels_);
  }

  [[nodiscard]] Pixel from_palette(std::size_t place) const {
    if (place >= header_.palette.size()) {
      throw Error("the PNG is damaged (a pixel's colour is not in the palette); get a new copy");
    }
    const auto [red, green, blue] = header_.palette[place];
    const png_byte alpha =
        place < header_.palette_alphas.size() ? header_.palette_alphas[place] : 255;
    return {red, green, blue, alpha, 255};
  }

  Libpng libpng_;
  const PixelRows* on_row_;
  Header header_;
  std::size_t channels_ = 0;
  std::size_t sample_bytes_ = 0;
  Bytes row_;
  std::vector<Pixel> pixels_;
};

}  // namespace

void decode_png(InputFile& input, const PixelRows& on_row) {
  if (!input.skip(signature)) {
    throw Error("this is not a PNG; save it as one, or give --map-format");
  }
  Decoder(input, on_row).read_pixels();
}

}  // namespace gridpath
