#include "gridpath/files/png_reader.hpp"

#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>
#include <exception>
#include <new>
#include <span>
#include <utility>

#include "gridpath/error.hpp"

namespace gridpath {
namespace {

using Levels = std::vector<std::uint8_t>;

constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";
constexpr unsigned white = 255;
constexpr unsigned opaque = 255;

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

  /// A failure jumps out of `steps`, which must therefore hold nothing with a destructor.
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
  /// Empty unless pixels are places in it.
  std::span<const png_color> palette;
  std::span<const png_byte> palette_alphas;
};

Header read_header(png_structp png, png_infop info) {
  png_set_sig_bytes(png, signature.size());
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // The caller's limit is lower.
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

/// Asks for a byte a pixel with a palette, and otherwise for four: red, green, blue and alpha.
void choose_layout(png_structp png, png_infop info) {
  if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE) {
    png_set_packing(png);  // libpng's own look-up would make a place past the palette black.
  } else {
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, opaque, PNG_FILLER_AFTER);
  }
  png_read_update_info(png, info);
}

class Decoder {
 public:
  explicit Decoder(InputFile& input) : libpng_(input) {
    libpng_.run([this](png_structp png, png_infop info) { header_ = read_header(png, info); });
  }

  [[nodiscard]] const Header& header() const { return header_; }

  GreyPicture read_pixels() {
    libpng_.run(choose_layout);
    row_.resize(std::size_t{header_.width} * 4);
    Levels levels =
        header_.is_interlaced ? read_interlaced() : read_rows(header_.width, header_.height);
    libpng_.run([](png_structp png, png_infop info) { png_read_end(png, info); });
    return {.width = static_cast<int>(header_.width),
            .height = static_cast<int>(header_.height),
            .levels = std::move(levels),
            .has_transparency = has_transparency_};
  }

 private:
  Levels read_rows(std::size_t width, std::size_t height) {
    Levels levels;
    while (levels.size() < width * height) {
      libpng_.run([this](png_structp png, png_infop) { png_read_row(png, row_.data(), nullptr); });
      for (std::size_t x = 0; x < width; ++x) {
        levels.push_back(level_at(x));
      }
    }
    return levels;
  }

  /// The passes are kept apart until all have come, so that memory follows the data.
  Levels read_interlaced() {
    std::array<Levels, PNG_INTERLACE_ADAM7_PASSES> passes;
    for (std::size_t pass = 0; pass < passes.size(); ++pass) {
      passes[pass] = read_rows(columns_in(pass), rows_in(pass));
    }
    Levels levels(std::size_t{header_.width} * header_.height);
    for (std::size_t pass = 0; pass < passes.size(); ++pass) {
      const std::size_t columns = columns_in(pass);
      for (std::size_t pixel = 0; pixel < passes[pass].size(); ++pixel) {
        const std::size_t x = PNG_COL_FROM_PASS_COL(pixel % columns, pass);
        const std::size_t y = PNG_ROW_FROM_PASS_ROW(pixel / columns, pass);
        levels[(y * header_.width) + x] = passes[pass][pixel];
      }
    }
    return levels;
  }

  [[nodiscard]] std::size_t columns_in(std::size_t pass) const {
    return PNG_PASS_COLS(header_.width, pass);
  }
  [[nodiscard]] std::size_t rows_in(std::size_t pass) const {
    return PNG_PASS_ROWS(header_.height, pass);
  }

  std::uint8_t level_at(std::size_t x) {
    if (header_.palette.empty()) {
      const png_byte* const pixel = &row_[x * 4];
      return level_of({pixel[0], pixel[1], pixel[2]}, pixel[3]);
    }
    const std::size_t place = row_[x];
    if (place >= header_.palette.size()) {
      throw Error("the PNG is damaged (a pixel's colour is not in the palette); get a new copy");
    }
    return level_of(header_.palette[place],
                    place < header_.palette_alphas.size() ? header_.palette_alphas[place] : opaque);
  }

  /// The weights are those of ITU-R BT.601.
  std::uint8_t level_of(png_color colour, unsigned alpha) {
    has_transparency_ |= alpha != opaque;
    const unsigned grey =
        ((299U * colour.red) + (587U * colour.green) + (114U * colour.blue) + 500) / 1000;
    return ((grey * alpha) + (white * (opaque - alpha)) + (opaque / 2)) / opaque;
  }

  Libpng libpng_;
  Header header_;
  std::vector<png_byte> row_;
  bool has_transparency_ = false;
};

}  // namespace

GreyPicture decode_png(InputFile& input, int longest_side) {
  if (!input.skip(signature)) {
    throw Error(input.at_end() ? "the file is empty"
                               : "this is not a PNG; save it as one, or give --map-format");
  }
  Decoder decoder(input);
  const Header& header = decoder.header();
  if (std::cmp_greater(std::max(header.width, header.height), longest_side)) {
    throw Error(fmt::format("the picture is {}x{}, and the limit is {} pixels a side", header.width,
                            header.height, longest_side));
  }
  return decoder.read_pixels();
}

}  // namespace gridpath
