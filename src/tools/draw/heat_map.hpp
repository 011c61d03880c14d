#pragma once

#include <array>
#include <string>
#include <vector>

#include "draw/raster.hpp"
#include "draw/scene.hpp"
#include "draw/strokes.hpp"
#include "grid/area.hpp"

namespace gridpath {

/// This is a picture of every cell's path cost, shrunk to fit and coloured by equal ranges of cost
/// (bands), with contours and direction arrows.
struct HeatMap {
  /// Colour indexes below `most_bands` stand for ranges of path cost, and the rest are named here.
  enum : ColourIndex {
    most_bands = 10,
    wall_colour = most_bands,
    unreached_colour,
    contour_colour,
    arrow_colour,
    source_colour,
    blank_colour,
    margin_colour,
    first_link_colour,
    first_shaded_colour = first_link_colour + 3
  };

  HeatMap(const FieldScene& scene, Extent most);

  [[nodiscard]] std::vector<Colour> colours() const;
  [[nodiscard]] Extent enlarged_extent() const {
    return plane.lattice().is_square()
               ? Extent{background.extent().width * zoom, background.extent().height * zoom}
               : plane.extent_at(scale());
  }
  /// Returns the background, enlarged and in relief.
  [[nodiscard]] Raster enlarged() const;
  /// These two say how points of `plane` become pixels of the enlarged background.
  [[nodiscard]] double scale() const { return 1.0 * zoom / block; }
  [[nodiscard]] PlanePoint origin() const { return {1.0 * window.first.x, 1.0 * window.first.y}; }
  [[nodiscard]] Point pixel_of(Point cell) const {
    return {(cell.x - window.first.x) / block, (cell.y - window.first.y) / block};
  }
  [[nodiscard]] Point centre_of(Point cell) const;
  /// This function and the next give their strokes in pixels of the enlarged background.
  [[nodiscard]] std::vector<Stroke> contours() const;
  /// Returns arrows that show which way the field's paths lead, each as three line segments.
  [[nodiscard]] std::vector<Stroke> arrows(const Field& field) const;
  /// Returns, as text, the lowest cost in the range of costs that has colour number `band`.
  [[nodiscard]] std::string label(int band) const;

  MapPlane plane;
  LinkStrokes links;
  const Elevation* elevation;
  /// These are the cells shown: the whole map, or the reached cells with a rim if those are few.
  Area window;
  /// Each pixel of `background` stands for `block` by `block` cells of the map.
  int block;
  Raster background;
  /// An image enlarges the background by this factor.
  int zoom;
  double band_width = 1;
  int bands = 1;
  /// True if some pixel shows free cells that are too near a wall for the unit's radius.
  bool has_margin = false;
};

}  // namespace gridpath
