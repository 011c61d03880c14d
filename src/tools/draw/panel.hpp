#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "draw/raster.hpp"
#include "draw/scene.hpp"
#include "grid/extent.hpp"
#include "grid/plane.hpp"
#include "grid/point.hpp"

namespace gridpath {

/// One search on its map, shrunk to fit. The path and the ends are kept apart from the ground, so
/// that each kind of picture can draw them at a size that stays visible.
struct Panel {
  std::string caption;
  Raster ground;
  /// A pixel of the ground stands for a square of cells with this side.
  int block = 1;
  std::vector<PlanePoint> path;
  std::optional<Query> query;
  std::vector<Point> stops;
  /// The expanded cells, up to `most_nodes`.
  std::vector<PlanePoint> nodes;

  bool is_in_plane = false;
  Anchor anchor = Anchor::centre;

  static constexpr std::size_t most_nodes = 1000;

  /// So few are too easily missed as single pixels.
  [[nodiscard]] bool has_few_nodes() const { return nodes.size() < most_nodes; }
  /// Corners get dots at any zoom, since they have no cell to colour.
  [[nodiscard]] int node_radius(int for_cells) const {
    return has_few_nodes() ? std::max(for_cells, is_in_plane ? 3 : 0) : 0;
  }
  /// Where an end or a stop is marked.
  [[nodiscard]] PlanePoint mark_for(Point cell) const { return in_cells(spot_of(cell, anchor)); }
};

/// A panel for each search, or one of the bare map. None is larger than `most`.
[[nodiscard]] std::vector<Panel> panels_of(const Scene& scene, Extent most);

struct Pen {
  /// Pixels for each pixel of the ground.
  int zoom = 1;
  int path_radius = 0;
  int end_radius = 0;
  /// For a panel that has few nodes. At 0 they get no dots.
  int node_radius = 0;
};

/// The ground with the path and the ends on it.
[[nodiscard]] Raster flatten(const Panel& panel, Pen pen);

}  // namespace gridpath
