#include "draw/raster.hpp"

#include <algorithm>
#include <cmath>

#include "grid/area.hpp"

namespace gridpath {
namespace {

Area square_around(Point centre, int radius) {
  return square_at(centre - Point{radius, radius}, (2 * radius) + 1);
}

}  // namespace

Raster Raster::enlarged(int zoom) const {
  Raster larger({extent_.width * zoom, extent_.height * zoom}, paper_ink);
  for_each_point(larger.extent(),
                 [&](Point pixel) { larger.set(pixel, at({pixel.x / zoom, pixel.y / zoom})); });
  return larger;
}

void Raster::set(Point pixel, Ink ink) {
  if (extent_.contains(pixel)) {
    inks_[extent_.index_of(pixel)] = ink;
  }
}

void Raster::fill_square(Point centre, int radius, Ink ink) {
  for_each_point(square_around(centre, radius), [&](Point pixel) { set(pixel, ink); });
}

void Raster::fill_disc(Point centre, int radius, Ink ink) {
  for_each_point(square_around(centre, radius), [&](Point pixel) {
    if (euclidean_length(pixel - centre) < radius + 0.5) {
      set(pixel, ink);
    }
  });
}

void Raster::draw_line(Point from, Point to, int radius, Ink ink) {
  const Point offset = to - from;
  const int length = std::max(longer_side(offset), 1);
  for (int done = 0; done <= length; ++done) {
    const auto part = [&](int whole) {
      return static_cast<int>(std::lround(1.0 * whole * done / length));
    };
    fill_disc(from + Point{part(offset.x), part(offset.y)}, radius, ink);
  }
}

void Raster::paste(const Raster& other, Point corner) {
  for_each_point(other.extent(), [&](Point pixel) { set(corner + pixel, other.at(pixel)); });
}

}  // namespace gridpath
