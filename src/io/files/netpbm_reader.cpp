#include <cctype>
#include <vector>

#include "files/picture.hpp"

namespace gridpath {
namespace {

class Netpbm {
 public:
  explicit Netpbm(InputFile& input) : input_(&input) {
    input.skip(byte_order_mark);
    const std::string_view magic = input.take(2);
    if (magic.size() < 2 || magic[0] != 'P' || magic[1] < '1' || magic[1] > '6') {
      throw Error("this is not a PBM, PGM or PPM; save it as one, or give --map-format");
    }
    const int kind = magic[1] - '1';
    is_raw_ = kind >= 3;
    is_bitmap_ = kind % 3 == 0;
    channels_ = kind % 3 == 2 ? 3 : 1;
    const unsigned width = number();
    height_ = number();
    require_picture_size(width, height_);
    pixels_.resize(width);
    const unsigned white = is_bitmap_ ? 1 : number();
    if (white == 0 || white > UINT16_MAX) {
      throw Error(concat("the level of white must be from 1 to 65535, not ", white));
    }
    white_ = static_cast<std::uint16_t>(white);
    end_header();
  }

  void read_pixels(const PixelRows& on_row) {
    for (unsigned y = 0; y < height_; ++y) {
      if (!is_raw_) {
        std::ranges::generate(pixels_, [this] { return plain_pixel(); });
      } else if (is_bitmap_) {
        read_bits();
      } else {
        read_samples();
      }
      on_row(pixels_);
    }
    if (is_raw_ && has_stray_byte_) {
      require_end();
    }
  }

 private:
  static constexpr std::size_t max_gap = std::size_t{1} << 20;

  unsigned char peek() {
    if (input_->at_end()) {
      throw Error("the picture is cut short; get a whole copy");
    }
    return input_->pending().front();
  }

  void skip_gap() {
    bool is_in_comment = false;
    for (std::size_t gap = 0; is_in_comment || peek() == '#' || std::isspace(peek()) != 0; ++gap) {
      is_in_comment = (is_in_comment || peek() == '#') && peek() != '\n' && peek() != '\r';
      input_->consume(1);
      if (gap > max_gap) {
        throw Error(concat("comments or white space pass the limit of ", max_gap, " bytes"));
      }
    }
  }

  unsigned number(int most_digits = 9) {
    skip_gap();
    if (std::isdigit(peek()) == 0) {
      throw Error("expected a whole number, not " + quote(input_->pending().substr(0, 8)));
    }
    unsigned value = 0;
    for (; most_digits > 0 && !input_->at_end() && std::isdigit(peek()) != 0; --most_digits) {
      value = (10 * value) + (peek() - '0');
      input_->consume(1);
    }
    return value;
  }

  /// Consumes the byte of white space before the samples. If it is CR and the next is LF, the LF is
  /// either a sample or part of a Windows line end, and only the file's length tells which.
  void end_header() {
    const bool is_return = peek() == '\r';
    input_->consume(1);
    has_stray_byte_ = is_return && peek() == '\n';
  }

  void require_end() {
    if (!input_->at_end()) {
      throw Error("the header's lines end in CRLF, which shifts every pixel; save it with LF");
    }
  }

  std::span<const unsigned char> take(std::size_t count) {
    const std::string_view bytes = input_->take_exactly(count, "the picture");
    return {reinterpret_cast<const unsigned char*>(bytes.data()), count};
  }

  void require_sample(unsigned sample) const {
    if (sample > white_) {
      throw Error(concat("the sample ", sample, " is above the picture's white of ", white_));
    }
  }

  /// Returns the pixel for one bit of a PBM, in which 1 is black.
  static Pixel from_bit(unsigned bit) {
    return Pixel::of(std::array{static_cast<std::uint16_t>(1 - bit)}, 1);
  }

  Pixel plain_pixel() {
    std::array<std::uint16_t, 3> samples{};
    for (std::uint16_t& sample : std::span(samples).first(channels_)) {
      const unsigned value = is_bitmap_ ? number(1) : number();
      require_sample(value);
      sample = static_cast<std::uint16_t>(value);
    }
    return is_bitmap_ ? from_bit(samples[0])
                      : Pixel::of(std::span(samples).first(channels_), white_);
  }

  void read_bits() {
    const std::span<const unsigned char> bytes = take((pixels_.size() + 7) / 8);
    for (std::size_t x = 0; x < pixels_.size(); ++x) {
      pixels_[x] = from_bit((bytes[x / 8] >> (7 - (x % 8))) & 1);
    }
  }

  void read_samples() {
    unpack_pixels(take(pixels_.size() * channels_ * (white_ > 255 ? 2 : 1)), channels_, white_,
                  pixels_);
    for (const Pixel& pixel : pixels_) {
      require_sample(std::max({pixel.red, pixel.green, pixel.blue}));
    }
  }

  InputFile* input_;
  bool is_raw_ = false;
  bool is_bitmap_ = false;
  bool has_stray_byte_ = false;
  std::size_t channels_ = 1;
  unsigned height_ = 0;
  std::uint16_t white_ = 1;
  std::vector<Pixel> pixels_;
};

}  // namespace

void decode_netpbm(InputFile& input, const PixelRows& on_row) { Netpbm(input).read_pixels(on_row); }

}  // namespace gridpath
