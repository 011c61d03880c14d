#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "draw/map_plane.hpp"

// Links and paths are drawn as straight strokes, which are the same in every kind of picture.

namespace gridpath {

/// This is a line between two points of a `MapPlane`.
struct Stroke {
  PlanePoint from;
  PlanePoint to;
};

struct LinkStrokes {
  /// These lie along the edges that no step crosses in either direction.
  std::vector<Stroke> fences;
  /// These show one-way steps, and links with a cost between neighbours.
  std::vector<Stroke> arrows;
  /// These mark the ends of portals, and join them if the portals are few.
  std::vector<Stroke> portals;
};

[[nodiscard]] LinkStrokes strokes_of(const Links* links, const MapPlane& plane);

struct PathStrokes {
  /// These are the unbroken parts of the path. One ends at a portal, and where edges meet.
  std::vector<std::vector<PlanePoint>> lines;
  /// These are dashes along the portals that the path takes.
  std::vector<Stroke> dashes;
};

/// Returns the strokes for `DrawnSearch::path`.
[[nodiscard]] PathStrokes strokes_of(std::span<const PlanePoint> path, const MapPlane& plane);

/// Draws strokes at `scale` pixels for each unit of the plane, whose point `origin` is pixel 0,0.
void draw_strokes(Raster& picture, std::span<const Stroke> strokes, double scale, int radius,
                  ColourIndex colour, PlanePoint origin = {});
/// Returns the same as an SVG element of the class `name`, or "" if there are no strokes.
[[nodiscard]] std::string strokes_element(std::string_view name, std::span<const Stroke> strokes,
                                          double scale, double width, Colour colour,
                                          PlanePoint origin = {});

/// Draws the links in the colours that start at `first_colour`: for fences, arrows and portals.
void draw_links(Raster& picture, const LinkStrokes& links, double scale, ColourIndex first_colour,
                PlanePoint origin = {});
[[nodiscard]] std::string link_elements(const LinkStrokes& links, double scale,
                                        PlanePoint origin = {});

}  // namespace gridpath
