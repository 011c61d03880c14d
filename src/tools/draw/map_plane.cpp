#include "draw/map_plane.hpp"

#include <cmath>
#include <numbers>

#include "grid/area.hpp"

namespace gridpath {

MapPlane::MapPlane(Extent map, Rules rules)
    : lattice_(map, {.topology = rules.topology, .wrap = rules.wrap}),
      topology_(rules.topology),
      is_regular_(gridpath::is_regular(rules)) {
  if (is_hexagonal(topology_)) {
    pitch_ = {0.5, std::numbers::sqrt3 / 2};
    first_centre_ = {0.5, std::numbers::inv_sqrt3};
    if (!shifts_rows(topology_)) {
      std::swap(pitch_.x, pitch_.y);
      std::swap(first_centre_.x, first_centre_.y);
    }
  } else if (is_staggered(topology_)) {
    pitch_ = {0.5, 0.5};
  }
}

PlanePoint MapPlane::size() const {
  const Point last = whole(lattice_.extent()).end - Point{1, 1};
  const Point one = lattice_.position(last);
  const Point other = lattice_.position(last - Point{1, 1});
  const Point step = lattice_.position({2, 2}) - lattice_.position({0, 0});
  // The row or column before the last may be the one that is shifted.
  const PlanePoint centre = at_position(
      {std::max(one.x, other.x + (step.x / 2)), std::max(one.y, other.y + (step.y / 2))});
  return {centre.x + first_centre_.x, centre.y + first_centre_.y};
}

Extent MapPlane::extent_at(double scale) const {
  return {static_cast<int>(std::ceil(size().x * scale)),
          static_cast<int>(std::ceil(size().y * scale))};
}

std::vector<PlanePoint> MapPlane::corners_of(Point cell) const {
  const int count = is_hexagonal(topology_) ? 6 : 4;
  const double radius =
      lattice_.is_square() ? std::sqrt(0.5) : std::max(first_centre_.x, first_centre_.y);
  const bool has_flat_side_right = lattice_.is_square() || (count == 6 && shifts_rows(topology_));
  const PlanePoint centre = centre_of(cell);
  std::vector<PlanePoint> corners;
  for (int corner = 0; corner < count; ++corner) {
    const double angle = 2 * std::numbers::pi * (corner + (has_flat_side_right ? 0.5 : 0)) / count;
    corners.push_back(
        {centre.x + (radius * std::cos(angle)), centre.y + (radius * std::sin(angle))});
  }
  return corners;
}

std::optional<Point> MapPlane::cell_at(PlanePoint point) const {
  const Point guess =
      lattice_.cell_at({static_cast<int>(std::lround((point.x - first_centre_.x) / pitch_.x)),
                        static_cast<int>(std::lround((point.y - first_centre_.y) / pitch_.y))});
  Point nearest = guess;
  double least = wall;
  for_each_point(square_at(guess - Point{1, 1}, 3), [&](Point cell) {
    const auto [x, y] = centre_of(cell);
    if (const double gap = ((x - point.x) * (x - point.x)) + ((y - point.y) * (y - point.y));
        gap < least) {
      least = gap;
      nearest = cell;
    }
  });
  return lattice_.extent().contains(nearest) ? std::optional(nearest) : std::nullopt;
}

Raster MapPlane::enlarged(const Raster& blocks, int block, int zoom, ColourIndex edge,
                          ColourIndex outside) const {
  if (lattice_.is_square()) {
    return blocks.enlarged(zoom);
  }
  constexpr int least_zoom_for_edges = 8;
  const double scale = 1.0 * zoom / block;
  const auto cell_under = [&](Point pixel) {
    return cell_at({(pixel.x + 0.5) / scale, (pixel.y + 0.5) / scale});
  };
  Raster picture(extent_at(scale), outside);
  for_each_point(picture.extent(), [&](Point pixel) {
    const std::optional<Point> cell = cell_under(pixel);
    const bool is_edge = zoom >= least_zoom_for_edges && (cell_under(pixel + Point{1, 0}) != cell ||
                                                          cell_under(pixel + Point{0, 1}) != cell);
    if (cell || is_edge) {
      picture.set(pixel, is_edge ? edge : blocks.at({cell->x / block, cell->y / block}));
    }
  });
  return picture;
}

}  // namespace gridpath
