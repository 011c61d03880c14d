#pragma once

#include <optional>
#include <vector>

#include "draw/raster.hpp"
#include "grid/lattice.hpp"

namespace gridpath {

/// Says where a map's cells lie in a picture, in units of the distance between two cells side by
/// side. On squares, cell x,y reaches from x,y to x+1,y+1.
class MapPlane {
 public:
  MapPlane(Extent map, Rules rules);

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  /// True if the rules are regular, so that a path is its turning points and not all its cells.
  [[nodiscard]] bool is_regular() const { return is_regular_; }
  [[nodiscard]] PlanePoint size() const;
  /// Returns the size of a picture that has `scale` pixels for each unit.
  [[nodiscard]] Extent extent_at(double scale) const;

  [[nodiscard]] PlanePoint centre_of(Point cell) const {
    return at_position(lattice_.position(cell));
  }
  /// Returns where a step in this heading leads, even if that is beyond the map's edge.
  [[nodiscard]] PlanePoint centre_toward(Point cell, Direction heading) const {
    return centre_of(cell + lattice_.offset(cell, heading));
  }
  /// Returns the corners of a cell, in order.
  [[nodiscard]] std::vector<PlanePoint> corners_of(Point cell) const;
  /// Returns the cell that holds a point, or nothing outside the map.
  [[nodiscard]] std::optional<Point> cell_at(PlanePoint point) const;

  /// Returns a picture of the map with `zoom` pixels for each pixel of `blocks`, which stands for
  /// `block` by `block` cells. Cells that are not squares are drawn in
  /// their shapes, with the colour `edge` between them and `outside` around the map.
  [[nodiscard]] Raster enlarged(const Raster& blocks, int block, int zoom, ColourIndex edge,
                                ColourIndex outside) const;

 private:
  [[nodiscard]] PlanePoint at_position(Point position) const {
    return {first_centre_.x + (position.x * pitch_.x), first_centre_.y + (position.y * pitch_.y)};
  }

  Lattice lattice_;
  Topology topology_;
  bool is_regular_;
  /// This is how far apart two positions of the lattice lie, and where position 0,0 does.
  PlanePoint pitch_{1, 1};
  PlanePoint first_centre_{0.5, 0.5};
};

}  // namespace gridpath
