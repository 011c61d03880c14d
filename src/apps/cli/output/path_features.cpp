#include "cli/output/path_features.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace gridpath::cli {
namespace {

PlanePoint from_half_cells(Point half_cells) { return {half_cells.x / 2.0, half_cells.y / 2.0}; }

/// Collects the longitudes and latitudes of a line, and cuts it at the 180th meridian as RFC 7946
/// asks.
struct DegreeLine {
  Json points = Json::array();
  /// The line has a gap after each of these positions.
  std::vector<std::size_t> jumps;
  WorldPoint last;

  void add(WorldPoint place, bool has_gap_before) {
    place.x = std::remainder(place.x, 360);
    if (!points.empty() && has_gap_before) {
      jumps.push_back(points.size() - 1);
    } else if (!points.empty() && std::abs(place.x - last.x) > 180) {
      const double edge = std::copysign(180, last.x);
      const double whole = std::max(360 - std::abs(place.x - last.x), 1e-12);
      const double latitude = std::lerp(last.y, place.y, std::abs(edge - last.x) / whole);
      append({edge, latitude});
      jumps.push_back(points.size() - 1);
      append({-edge, latitude});
    }
    append(last = place);
  }

  void append(WorldPoint place) {
    const auto to_a_millimetre = [](double degrees) { return std::round(degrees * 1e9) / 1e9; };
    points.push_back({to_a_millimetre(place.x), to_a_millimetre(place.y)});
  }
};

}  // namespace

PathFeatures::PathFeatures(const MapContext& context)
    : context_(&context), lattice_(context.extent, context.rules) {
  if (context.coordinates.frame_on_globe) {
    to_degrees_.emplace(context.coordinates.projection, Projection::wgs84(),
                        "GeoJSON in longitude and latitude");
  }
}

Json PathFeatures::feature(PathView path, bool is_in_plane, Json properties) const {
  const Coordinates& coordinates = context_->coordinates;
  if (coordinates.frame_on_globe) {
    return on_globe(*coordinates.frame_on_globe, path, is_in_plane, std::move(properties));
  }
  Json points = Json::array();
  for (const Point point : path) {
    points.push_back(is_in_plane ? coordinates.in_plane(from_half_cells(point))
                                 : coordinates.cell(point));
  }
  return line_feature(points, jumps_of(path, context_->rules.links, lattice_),
                      std::move(properties));
}

Json PathFeatures::on_globe(const Frame& frame, PathView path, bool is_in_plane,
                            Json properties) const {
  const auto in_plane = [&](Point point) {
    return is_in_plane ? from_half_cells(point) : PlanePoint{point.x + 0.5, point.y + 0.5};
  };
  const bool goes_round = frame.equator_radius != 0 &&
                          std::abs((frame.width * frame.cell_size) - 360) < frame.cell_size / 2;
  const std::vector<std::size_t> jumps = jumps_of(path, context_->rules.links, lattice_);
  DegreeLine line;
  for (std::size_t place = 0; place < path.size(); ++place) {
    const bool jumps_here = place == 0 || std::ranges::binary_search(jumps, place - 1);
    const PlanePoint to = in_plane(path[place]);
    const PlanePoint from = jumps_here ? to : in_plane(path[place - 1]);
    // A line that is straight on the map curves in degrees, so it gets a point for each cell.
    const auto parts =
        static_cast<int>(std::max({1.0, std::abs(to.x - from.x), std::abs(to.y - from.y)}));
    for (int part = 1; part <= parts; ++part) {
      std::array point{frame.place_of({std::lerp(from.x, to.x, 1.0 * part / parts),
                                       std::lerp(from.y, to.y, 1.0 * part / parts)})};
      if (to_degrees_) {
        to_degrees_->convert(point);
      }
      const bool crosses_seam =
          goes_round && place > 0 && lattice_.heading_between(path[place - 1], path[place]);
      line.add(point.front(), jumps_here && !crosses_seam);
    }
  }
  return line_feature(line.points, line.jumps, std::move(properties));
}

void write_matrix_paths(const MapContext& context, const Pathfinder& pathfinder,
                        std::span<const Point> from, std::span<const Point> to, OutputFile& file) {
  const PathFeatures features(context);
  std::string_view separator;
  std::vector<PackedPoint> path;
  file.write(R"({"type":"FeatureCollection","features":[)");
  pathfinder.matrix_paths(
      from, to,
      [&](std::size_t row, std::size_t column, double cost, std::span<const Point> cells) {
        if (from.data() == to.data() && row == column) {
          return;
        }
        path.resize(cells.size());
        std::ranges::transform(cells, path.begin(), pack);
        const Json properties{
            {"from", row},
            {"to", column},
            {"cost", cost < wall ? Json(context.coordinates.cost(cost)) : Json()}};
        file.write(std::exchange(separator, ",\n"));
        file.write(to_line(features.feature(path, false, properties)));
      });
  file.write("]}\n");
}

}  // namespace gridpath::cli
