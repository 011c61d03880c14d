#pragma once

#include <array>
#include <string>
#include <vector>

#include "draw/raster.hpp"
#include "draw/scene.hpp"
#include "grid/area.hpp"

namespace gridpath {

/// This is a field divided into cost bands of equal width and shrunk to fit, with the contours and
/// arrows that pictures draw over it.
struct HeatMap {
  /// Colour indexes below `most_bands` are the cost bands.
  enum : ColourIndex {
    most_bands = 10,
    wall_colour = most_bands,
    unreached_colour,
    contour_colour,
    arrow_colour,
    source_colour,
    blank_colour,
    margin_colour
  };
  /// A stroke is a line between two pixels of the enlarged background.
  using Stroke = std::array<Point, 2>;

  HeatMap(const FieldScene& scene, Extent most);

  [[nodiscard]] std::vector<Colour> colours() const;
  [[nodiscard]] Extent enlarged_extent() const {
    return {background.extent().width * zoom, background.extent().height * zoom};
  }
  [[nodiscard]] Point pixel_of(Point cell) const {
    return {(cell.x - window.first.x) / block, (cell.y - window.first.y) / block};
  }
  [[nodiscard]] Point centre_of(Point cell) const;
  [[nodiscard]] std::vector<Stroke> contours() const;
  /// Returns the direction arrows, as three strokes for each arrow.
  [[nodiscard]] std::vector<Stroke> arrows(const Field& field) const;
  /// Returns the cost at which a band begins, as text.
  [[nodiscard]] std::string label(int band) const;

  /// The window is the area shown: the whole map, or just the surroundings of a small field.
  Area window;
  /// Each pixel of the background stands for a square of cells with this side.
  int block;
  Raster background;
  /// An image enlarges the background by this factor.
  int zoom;
  double band_width = 1;
  int bands = 1;
  /// True if some pixel shows cells that `Rules::radius` closes.
  bool has_margin = false;
};

}  // namespace gridpath
