#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "draw/palette.hpp"
#include "files/png_writer.hpp"
#include "grid/extent.hpp"
#include "grid/point.hpp"

namespace gridpath {

/// Returns how many blocks of size `block` it takes to cover `length`.
[[nodiscard]] constexpr int blocks_in(int length, int block) {
  return (length + block - 1) / block;
}

class Raster {
 public:
  Raster(Extent extent, ColourIndex colour)
      : extent_(extent), pixels_(extent.cell_count(), colour) {}

  [[nodiscard]] Extent extent() const { return extent_; }
  [[nodiscard]] ColourIndex at(Point pixel) const { return pixels_[extent_.index_of(pixel)]; }
  [[nodiscard]] std::string to_png(std::span<const Colour> colours = palette()) const {
    return encode_png(pixels_, extent_.width, colours);
  }
  /// Returns a copy in which each pixel has become a square of side `zoom`.
  [[nodiscard]] Raster enlarged(int zoom) const;

  // The drawing functions ignore pixels outside the picture.
  void set(Point pixel, ColourIndex colour);
  void fill_square(Point centre, int radius, ColourIndex colour);
  void fill_disc(Point centre, int radius, ColourIndex colour);
  void draw_line(Point from, Point to, int radius, ColourIndex colour);
  void paste(const Raster& other, Point corner);

 private:
  Extent extent_;
  std::vector<ColourIndex> pixels_;
};

/// Each letter of the bitmap font takes this many dots, including the space around it.
inline constexpr Extent letter_box{6, 9};

/// Draws `text` from a top left corner in a bitmap font whose dots are `dot` pixels wide. A byte
/// that the font lacks becomes a question mark.
void write_text(Raster& picture, Point corner, std::string_view text, int dot, ColourIndex colour);

}  // namespace gridpath
