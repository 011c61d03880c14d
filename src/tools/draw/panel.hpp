#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "draw/raster.hpp"
#include "draw/scene.hpp"
#include "draw/strokes.hpp"
#include "grid/extent.hpp"
#include "grid/path.hpp"
#include "grid/point.hpp"

namespace gridpath {

/// This is a picture of one search on its map, shrunk to fit. The path, start and goal are kept
/// apart from the background, so that each kind of picture can draw them at a visible size.
struct Panel {
  std::string caption;
  MapPlane plane;
  Raster background;
  /// This is the shaded relief of each pixel of `background`, or is empty if the map is level.
  std::vector<std::int8_t> relief;
  LinkStrokes links;
  /// Each pixel of `background` stands for `block` by `block` cells of the map.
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
  /// Returns the radius of the dots on expanded nodes, or 0 if they are too many. It is
  /// `for_cells`, but at least 3 if the nodes are corners of cells.
  [[nodiscard]] int node_radius(int for_cells) const {
    return has_few_nodes() ? std::max(for_cells, is_in_plane ? 3 : 0) : 0;
  }
  /// Returns the point at which a start, goal or waypoint in `cell` is drawn.
  [[nodiscard]] PlanePoint mark_for(Point cell) const {
    return is_in_plane ? in_cells(half_cell_point(cell, anchor)) : plane.centre_of(cell);
  }
  /// Returns the background with its relief.
  [[nodiscard]] Raster shaded_background() const;
  /// Returns that, enlarged and with cells in their shapes.
  [[nodiscard]] Raster enlarged_background(int zoom) const;
};

/// Returns a picture of each search, or one of the bare map, each at most `most` pixels in size.
[[nodiscard]] std::vector<Panel> panels_of(const Scene& scene, Extent most);

struct DrawingSizes {
  /// The background is enlarged by this factor. The radii below are in enlarged pixels.
  int zoom = 1;
  int path_radius = 0;
  int end_radius = 0;
  /// This is the radius of the dots that mark expanded cells if those are few. At 0 there are none.
  int node_radius = 0;
};

/// Returns the panel's enlarged map with the expanded nodes, path, start and goal drawn on it.
[[nodiscard]] Raster flatten(const Panel& panel, DrawingSizes sizes);

/// Returns the panel with a pixel for each of its background's, whatever the cells' shape, and with
/// no relief or fences. It is for a map whose rules are not regular.
[[nodiscard]] Raster flatten_by_cells(const Panel& panel);

/// This arranges the pictures of several searches in rows in one image. Lengths are in pixels.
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
