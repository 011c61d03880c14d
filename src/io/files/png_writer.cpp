#include "files/png_writer.hpp"

#include <fmt/format.h>
#include <png.h>

#include "gridpath/error.hpp"

namespace gridpath {

std::string encode_png(std::span<const std::uint8_t> pixels, int width,
                       std::span<const Colour> palette) {
  static_assert(sizeof(Colour) == 3);
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(width),
                  .height = static_cast<png_uint_32>(pixels.size() / width),
                  .format = PNG_FORMAT_RGB_COLORMAP,
                  .flags = PNG_IMAGE_FLAG_FAST,
                  .colormap_entries = static_cast<png_uint_32>(palette.size())};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, '\0');
  if (png_image_write_to_memory(&image, file.data(), &size, 0, pixels.data(), 0, palette.data()) ==
      0) {
    throw Error(fmt::format("cannot make a PNG: {}", image.message));
  }
  file.resize(size);
  return file;
}

}  // namespace gridpath
