#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "draw/raster.hpp"
#include "draw/scene.hpp"
#include "grid/extent.hpp"
#include "grid/path.hpp"
#include "grid/point.hpp"

namespace gridpath {

/// This is one search on its map, shrunk to fit. The path and the ends are kept apart from the
/// background, so that each kind of picture can draw them at a visible size.
struct Panel {
  std::string caption;
  Raster background;
  /// Each pixel of the background stands for a square of cells with this side.
  int block = 1;
  std::vector<PlanePoint> path;
  std::optional<Query> query;
  std::vector<Point> stops;
  /// This holds the first expanded nodes, at most `most_nodes` of them.
  std::vector<PlanePoint> nodes;

  bool is_in_plane = false;
  Anchor anchor = Anchor::centre;

  static constexpr std::size_t most_nodes = 1000;

  /// True if so few nodes were expanded that they need dots, as single pixels would be missed.
  [[nodiscard]] bool has_few_nodes() const { return nodes.size() < most_nodes; }
  /// Returns the radius of node dots, or 0 for none. Nodes at corners get dots at any zoom.
  [[nodiscard]] int node_radius(int for_cells) const {
    return has_few_nodes() ? std::max(for_cells, is_in_plane ? 3 : 0) : 0;
  }
  /// Returns the point at which a start, goal or waypoint in `cell` is drawn.
  [[nodiscard]] PlanePoint mark_for(Point cell) const {
    return in_cells(half_cell_point(cell, anchor));
  }
};

/// Returns a panel for each search, or one of the bare map. None is larger than `most`.
[[nodiscard]] std::vector<Panel> panels_of(const Scene& scene, Extent most);

struct DrawingSizes {
  /// The background is enlarged by this factor. The radii below are in enlarged pixels.
  int zoom = 1;
  int path_radius = 0;
  int end_radius = 0;
  /// This applies only to a panel that has few nodes. At 0, expanded cells get no dots.
  int node_radius = 0;
};

/// Returns the panel's enlarged background with the nodes, the path and the ends drawn on it.
[[nodiscard]] Raster flatten(const Panel& panel, DrawingSizes sizes);

/// This lays out panels in rows for an image file. Lengths are in pixels.
struct PanelLayout {
  static constexpr int gap = 12;

  /// Lays out the scene's panels, leaving `caption_height` pixels free above each.
  PanelLayout(const Scene& scene, int caption_height);

  [[nodiscard]] Extent extent() const;
  /// Returns the top left pixel of a panel's map, below its caption.
  [[nodiscard]] Point corner_of(std::size_t number) const;

  std::vector<Panel> panels;
  DrawingSizes sizes;
  int columns = 1;
  int caption_room;
  /// This is the size of one panel's map, without its caption.
  Extent panel_extent;
};

}  // namespace gridpath
