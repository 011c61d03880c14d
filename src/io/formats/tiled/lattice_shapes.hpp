#pragma once

#include <array>
#include <vector>

#include "formats/tiled/outline_filler.hpp"
#include "grid/lattice.hpp"
#include "gridpath/links.hpp"
#include "support/page_array.hpp"

namespace gridpath::tiled {

/// Finds the steps that lines cross, on any lattice, and the cells that shapes reach into on a
/// hexagonal or staggered map. Outlines are in the units of `Projection::in_cells`.
class LatticeShapes {
 public:
  /// `filler` counts the work. `side_share` is that of the map's `Projection`.
  LatticeShapes(LayerStack& stack, OutlineFiller& filler, Topology topology, double side_share);

  [[nodiscard]] bool is_square() const { return lattice_.is_square(); }

  /// Notes the steps that a line crosses. Returns whether it crosses any.
  bool add_line(const Outline& line);
  /// Gives `cost` to the cells that an outline reaches into. Returns whether there are any.
  bool fill(const Outline& outline, double cost);

  /// Returns a fence for each step that the lines cross.
  [[nodiscard]] std::vector<Link> fences() const;
  /// Makes walls of both cells of each such step between free cells, and returns their number.
  std::size_t close_gaps();

 private:
  [[nodiscard]] PlanePoint centre_of(Point cell) const;
  /// Calls `visit` with each cell from which a step, or an edge of the cell, may meet the segment.
  template <class Visit>
  void for_each_cell_near(PlanePoint from, PlanePoint to, Visit visit);
  [[nodiscard]] bool reaches_into(Point cell, PlanePoint from, PlanePoint to) const;
  bool note_crossings(Point cell, PlanePoint from, PlanePoint to);

  LayerStack* stack_;
  OutlineFiller* filler_;
  Lattice lattice_;
  bool shifts_rows_;
  /// These are a cell's corners, clockwise and measured from its centre.
  std::vector<PlanePoint> corners_;
  /// For each cell, these are the headings of the steps that a line crosses if they bend a little
  /// to the left, and if they bend a little to the right. A line that only touches a step at the
  /// corner between cells crosses just one of the two.
  PageArray<std::array<DirectionSet, 2>> crossed_;
  std::vector<Point> cells_with_crossings_;
};

}  // namespace gridpath::tiled
