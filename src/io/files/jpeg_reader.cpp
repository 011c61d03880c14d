#include <csetjmp>
#include <cstdio>
#include <vector>

#include "files/picture.hpp"

// jpeglib.h needs <cstdio> before it.
#include <jpeglib.h>
// jerror.h needs jpeglib.h before it.
#include <jerror.h>

namespace gridpath {
namespace {

/// Owns libjpeg's state, and turns its long jumps into exceptions.
class Libjpeg {
 public:
  Libjpeg() {
    state_.err = jpeg_std_error(&errors_);
    state_.client_data = this;
    errors_.error_exit = [](j_common_ptr state) { fail(state); };
    // A warning means that libjpeg made up pixels, unless it is one of two harmless kinds.
    errors_.emit_message = [](j_common_ptr state, int level) {
      const int code = state->err->msg_code;
      if (level < 0 && code != JWRN_JFIF_MAJOR && code != JWRN_EXTRANEOUS_DATA) {
        fail(state);
      }
    };
    progress_.progress_monitor = [](j_common_ptr state) {
      if (reinterpret_cast<j_decompress_ptr>(state)->input_scan_number > max_scans) {
        fail(state);
      }
    };
    run([](j_decompress_ptr state) { jpeg_create_decompress(state); });
    state_.progress = &progress_;
    state_.mem->max_memory_to_use = max_progressive_megabytes * 1'000'000L;
  }
  Libjpeg(const Libjpeg&) = delete;
  Libjpeg& operator=(const Libjpeg&) = delete;
  ~Libjpeg() { jpeg_destroy_decompress(&state_); }

  [[nodiscard]] const jpeg_decompress_struct& state() const { return state_; }

  /// Calls `steps` with libjpeg's state, and throws an `Error` if libjpeg fails. A failure leaves
  /// `steps` by a long jump, so `steps` must hold nothing with a destructor.
  template <class Steps>
  void run(Steps steps) {
    if (setjmp(jump_buffer_) != 0) {
      throw_failure();
    }
    steps(&state_);
  }

 private:
  // These limits exist because libjpeg holds a progressive file whole, and rereads it each scan.
  static constexpr int max_scans = 100;
  static constexpr int max_progressive_megabytes = 200;

  [[noreturn]] static void fail(j_common_ptr state) {
    std::longjmp(static_cast<Libjpeg*>(state->client_data)->jump_buffer_, 1);
  }

  [[noreturn]] void throw_failure() {
    if (state_.input_scan_number > max_scans || errors_.msg_code == JERR_NO_BACKING_STORE) {
      throw Error(concat("the progressive JPEG passes the limit of ", max_scans, " scans or ",
                         max_progressive_megabytes, " MB; save it as a PNG"));
    }
    std::array<char, JMSG_LENGTH_MAX> message{};
    errors_.format_message(reinterpret_cast<j_common_ptr>(&state_), message.data());
    throw Error(concat("the JPEG cannot be read (", message.data(), "); get a new copy"));
  }

  jpeg_decompress_struct state_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{};
  std::jmp_buf jump_buffer_{};
};

/// True if the Exif data has the tag Orientation, in either byte order, with a value above 1.
bool has_exif_rotation(jpeg_saved_marker_ptr exif) {
  using namespace std::string_view_literals;
  const std::string_view bytes(reinterpret_cast<const char*>(exif->data), exif->data_length);
  return std::ranges::any_of(
      std::array{"\1\x12\0\3\0\0\0\1\0"sv, "\x12\1\3\0\1\0\0\0"sv}, [&](std::string_view tag) {
        const std::size_t at = bytes.find(tag);
        return at != std::string_view::npos && bytes.substr(at + tag.size(), 1) > "\1"sv;
      });
}

}  // namespace

bool decode_jpeg(InputFile& input, const PixelRows& on_row) {
  const std::string_view file = input.take_rest(std::size_t{1} << 28);
  Libjpeg libjpeg;
  libjpeg.run([file](j_decompress_ptr state) {
    jpeg_mem_src(state, reinterpret_cast<const unsigned char*>(file.data()), file.size());
    jpeg_save_markers(state, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_read_header(state, TRUE);
    state->out_color_space = JCS_RGB;
  });
  const jpeg_decompress_struct& state = libjpeg.state();
  if (state.num_components > 3) {
    throw Error("the JPEG is in CMYK; save it in RGB or grey");
  }
  require_picture_size(state.image_width, state.image_height);
  const bool is_turned = state.marker_list != nullptr && has_exif_rotation(state.marker_list);
  libjpeg.run([](j_decompress_ptr started) { jpeg_start_decompress(started); });
  std::vector<Pixel> pixels(state.output_width);
  std::vector<JSAMPLE> samples(3 * pixels.size());
  while (state.output_scanline < state.output_height) {
    libjpeg.run([row = samples.data()](j_decompress_ptr reading) mutable {
      jpeg_read_scanlines(reading, &row, 1);
    });
    unpack_pixels(samples, 3, 255, pixels);
    on_row(pixels);
  }
  return is_turned;
}

}  // namespace gridpath
