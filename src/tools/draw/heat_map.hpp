#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "draw/raster.hpp"
#include "grid/area.hpp"
#include "grid/grid.hpp"
#include "gridpath/field.hpp"

namespace gridpath {

/// A field on its map.
struct FieldScene {
  std::string title;
  /// The map as it was read, without the margins of its walls.
  const Grid* grid;
  Rules rules;
  const Field* field;
  Flow flow;
  std::span<const Point> sources;
};

/// A field in bands of equal cost, shrunk to fit, with what each kind of picture draws over them.
struct HeatMap {
  /// The inks below these are the bands.
  enum : Ink {
    most_bands = 10,
    wall_ink = most_bands,
    unreached_ink,
    contour_ink,
    arrow_ink,
    source_ink,
    blank_ink,
    margin_ink
  };
  /// In pixels of the enlarged ground.
  using Stroke = std::array<Point, 2>;

  HeatMap(const FieldScene& scene, Extent most);

  [[nodiscard]] std::vector<Colour> colours() const;
  [[nodiscard]] Extent enlarged_extent() const {
    return {ground.extent().width * zoom, ground.extent().height * zoom};
  }
  [[nodiscard]] Point pixel_of(Point cell) const {
    return {(cell.x - window.first.x) / block, (cell.y - window.first.y) / block};
  }
  [[nodiscard]] Point centre_of(Point cell) const;
  [[nodiscard]] std::vector<Stroke> contours() const;
  /// Three strokes for each.
  [[nodiscard]] std::vector<Stroke> arrows(const Field& field) const;
  /// The cost at which a band begins.
  [[nodiscard]] std::string label(int band) const;

  /// The cells that it shows: all, or those round a field that is small.
  Area window;
  /// A pixel of the ground stands for a square of cells with this side.
  int block;
  Raster ground;
  /// Pixels of an image for each pixel of the ground.
  int zoom;
  double band_width = 1;
  int bands = 1;
  /// Some pixel shows cells that `Rules::radius` closes.
  bool has_margin = false;
};

}  // namespace gridpath
