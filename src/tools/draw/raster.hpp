#pragma once

#include <string>
#include <vector>

#include "draw/ink.hpp"
#include "files/png_writer.hpp"
#include "grid/extent.hpp"
#include "grid/point.hpp"

namespace gridpath {

/// A picture as inks, row by row.
class Raster {
 public:
  Raster(Extent extent, Ink ink) : extent_(extent), inks_(extent.cell_count(), ink) {}

  [[nodiscard]] Extent extent() const { return extent_; }
  [[nodiscard]] Ink at(Point pixel) const { return inks_[extent_.index_of(pixel)]; }
  [[nodiscard]] std::string to_png(std::span<const Colour> colours = palette()) const {
    return encode_png(inks_, extent_.width, colours);
  }
  /// Each pixel becomes a square of side `zoom`.
  [[nodiscard]] Raster enlarged(int zoom) const;

  // These leave out what falls outside the picture.
  void set(Point pixel, Ink ink);
  void fill_square(Point centre, int radius, Ink ink);
  void fill_disc(Point centre, int radius, Ink ink);
  void draw_line(Point from, Point to, int radius, Ink ink);
  void paste(const Raster& other, Point corner);

 private:
  Extent extent_;
  std::vector<Ink> inks_;
};

}  // namespace gridpath
