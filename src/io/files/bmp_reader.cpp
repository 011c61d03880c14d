#include <bit>
#include <cstdlib>
#include <string>
#include <vector>

#include "files/picture.hpp"

namespace gridpath {
namespace {

std::uint32_t little_endian(std::string_view bytes) {
  std::uint32_t number = 0;
  for (std::size_t place = bytes.size(); place-- > 0;) {
    number = (number << 8) | static_cast<unsigned char>(bytes[place]);
  }
  return number;
}

/// Decodes a BMP. Most store their bottom row first, so all rows are read before any is passed on.
class Bitmap {
 public:
  explicit Bitmap(InputFile& input) : input_(&input) {
    if (!input.skip("BM")) {
      throw Error("this is not a BMP; save it as one, or give --map-format");
    }
    take(8);
    const std::size_t pixels_start = number(4);
    read_header();
    if (pixels_start < input.offset() || pixels_start > max_bytes_before_pixels) {
      throw damaged("its pixels do not start after its header");
    }
    read_palette(take(pixels_start - input.offset()));
    if (compression_ == rle8 || compression_ == rle4) {
      read_runs();
    } else {
      while (rows_.size() < height_) {
        rows_.emplace_back(take(((width_ * depth_) + 31) / 32 * 4));
      }
    }
    if (compression_ == plain && depth_ == 32 && uses_fourth_bytes()) {
      masks_[3] = 0xff000000;
    }
  }

  void pass_rows(const PixelRows& on_row) const {
    std::vector<Pixel> pixels(width_);
    for (std::size_t y = 0; y < height_; ++y) {
      const std::string& row = rows_[is_top_down_ ? y : height_ - 1 - y];
      for (std::size_t x = 0; x < width_; ++x) {
        pixels[x] = depth_ <= 8 ? listed_pixel(row, x) : masked_pixel(row, x);
      }
      on_row(pixels);
    }
  }

 private:
  // These are the values of the header's field for compression.
  static constexpr std::uint32_t plain = 0;
  static constexpr std::uint32_t rle8 = 1;
  static constexpr std::uint32_t rle4 = 2;
  static constexpr std::uint32_t bit_fields = 3;

  static constexpr std::size_t max_bytes_before_pixels = std::size_t{1} << 24;

  static Error damaged(std::string_view cause) {
    return Error(concat("the BMP is damaged: ", cause, "; get a new copy"));
  }

  std::string_view take(std::size_t count) { return input_->take_exactly(count, "the picture"); }

  std::uint32_t number(std::size_t bytes) { return little_endian(take(bytes)); }

  /// Reads the header, whose size tells its version. The oldest has 12 bytes and 16-bit sides.
  void read_header() {
    const std::size_t size = number(4);
    if (std::ranges::count(std::array<std::size_t, 6>{12, 40, 52, 56, 108, 124}, size) == 0) {
      throw Error(concat("a BMP with a header of ", size, " bytes is not read; save it as a PNG"));
    }
    is_oldest_ = size == 12;
    width_ = number(is_oldest_ ? 2 : 4);
    const std::int64_t height = static_cast<std::int32_t>(number(is_oldest_ ? 2 : 4));
    is_top_down_ = height < 0;
    height_ = std::abs(height);
    require_picture_size(width_, height_);
    take(2);
    depth_ = number(2);
    if (!is_oldest_) {
      compression_ = number(4);
      take(12);
      colour_count_ = number(4);
      take(4);
    }
    require_known_kind();
    read_masks(is_oldest_ ? 0 : size - 40);
  }

  void require_known_kind() const {
    const bool has_masks = depth_ == 16 || depth_ == 32;
    const bool is_known_depth = depth_ == 24 || (std::has_single_bit(depth_) && depth_ <= 32);
    const bool is_known =
        (compression_ == plain && is_known_depth) || (compression_ == bit_fields && has_masks) ||
        (compression_ == rle8 && depth_ == 8) || (compression_ == rle4 && depth_ == 4);
    if (!is_known) {
      throw Error(concat("a BMP of ", depth_, " bits with compression ", compression_,
                         " is not read; save it as a PNG"));
    }
  }

  /// Reads the colour masks, which end the header, or follow it if it has no room for them.
  void read_masks(std::size_t rest_of_header) {
    if (compression_ != bit_fields) {
      take(rest_of_header);
      masks_ = depth_ == 16 ? Masks{0x7c00, 0x3e0, 0x1f, 0} : Masks{0xff0000, 0xff00, 0xff, 0};
      return;
    }
    const std::string_view bytes = take(std::max<std::size_t>(rest_of_header, 12));
    for (std::size_t part = 0; part < masks_.size(); ++part) {
      masks_[part] = little_endian(bytes.substr(4 * part, 4));
    }
  }

  void read_palette(std::string_view bytes) {
    const std::size_t entry = is_oldest_ ? 3 : 4;
    const std::size_t count = colour_count_ == 0 ? 256 : std::min<std::size_t>(colour_count_, 256);
    for (; bytes.size() >= entry && palette_.size() < count; bytes.remove_prefix(entry)) {
      const auto part = [&](std::size_t place) { return static_cast<unsigned char>(bytes[place]); };
      palette_.push_back({part(2), part(1), part(0), 255, 255});
    }
  }

  /// Returns the palette's index for the pixel `x` of packed bytes, whose high bits come first.
  [[nodiscard]] unsigned index_at(std::string_view bytes, std::size_t x) const {
    const std::size_t bit = x * depth_;
    return (static_cast<unsigned char>(bytes[bit / 8]) >> (8 - depth_ - (bit % 8))) &
           ((1U << depth_) - 1);
  }

  /// Decodes run-length encoded pixels into rows with a byte for each pixel.
  void read_runs() {
    while (rows_.size() < height_) {
      std::string& row = rows_.emplace_back();
      const bool is_last = read_run_row(row);
      if (row.size() < width_ || (is_last && rows_.size() < height_)) {
        throw Error("the BMP skips pixels, and gives them no colour; save it as a PNG");
      }
    }
    depth_ = 8;
  }

  /// Appends one run-length encoded row to `row`. Returns true if the picture ends with this row.
  bool read_run_row(std::string& row) {
    // A row may exceed the width a little, since some writers also encode its padding.
    while (row.size() < width_ + 8) {
      const std::size_t count = number(1);
      const std::uint32_t value = number(1);
      if (count == 0 && value < 3) {
        return value != 0;
      }
      // A `count` above 0 repeats the byte `value`. After a count of 0, `value` is the number of
      // uncompressed pixels that follow, padded to an even number of bytes.
      const std::string bytes = count > 0 ? std::string(count, static_cast<char>(value))
                                          : std::string(take(((value * depth_) + 15) / 16 * 2));
      for (std::size_t x = 0; x < (count > 0 ? count : value); ++x) {
        row += static_cast<char>(index_at(bytes, x));
      }
    }
    throw damaged("a row is longer than the picture is wide");
  }

  /// True if any pixel's fourth byte is set. It should be zero, but many writers put alpha there.
  [[nodiscard]] bool uses_fourth_bytes() const {
    for (const std::string& row : rows_) {
      for (std::size_t place = 3; place < row.size(); place += 4) {
        if (row[place] != 0) {
          return true;
        }
      }
    }
    return false;
  }

  [[nodiscard]] Pixel listed_pixel(std::string_view row, std::size_t x) const {
    const unsigned index = index_at(row, x);
    if (index >= palette_.size()) {
      throw damaged(concat("the colour ", index, " is not in the palette"));
    }
    return palette_[index];
  }

  [[nodiscard]] Pixel masked_pixel(std::string_view row, std::size_t x) const {
    const std::uint32_t bits = little_endian(row.substr(x * depth_ / 8, depth_ / 8));
    const auto part = [&](std::uint64_t mask, std::uint16_t otherwise) {
      return mask == 0 ? otherwise
                       : static_cast<std::uint16_t>((((bits & mask) * 255) + (mask / 2)) / mask);
    };
    return {part(masks_[0], 0), part(masks_[1], 0), part(masks_[2], 0), part(masks_[3], 255), 255};
  }

  /// These masks select the bits of a pixel that hold red, green, blue and alpha.
  using Masks = std::array<std::uint32_t, 4>;

  InputFile* input_;
  bool is_oldest_ = false;
  bool is_top_down_ = false;
  std::size_t width_ = 0;
  std::size_t height_ = 0;
  std::size_t depth_ = 0;
  std::uint32_t compression_ = plain;
  std::size_t colour_count_ = 0;
  Masks masks_{};
  std::vector<Pixel> palette_;
  std::vector<std::string> rows_;
};

}  // namespace

void decode_bmp(InputFile& input, const PixelRows& on_row) { Bitmap(input).pass_rows(on_row); }

}  // namespace gridpath
