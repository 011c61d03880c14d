#include "cli/output/path_features.hpp"

#include <algorithm>
#include <cmath>

namespace gridpath::cli {

PathFeatures::PathFeatures(const MapContext& context)
    : context_(&context), lattice_(context.extent, context.rules) {
  if (context.coordinates.frame_on_globe) {
    to_degrees_.emplace(context.coordinates.projection, Projection::wgs84(),
                        "GeoJSON in longitude and latitude");
  }
}

Json PathFeatures::feature(PathView path, bool is_in_plane, Json properties) const {
  const Coordinates& coordinates = context_->coordinates;
  std::vector<std::size_t> jumps = jumps_of(path, context_->rules.links, lattice_);
  Json points = Json::array();
  std::vector<WorldPoint> places;
  for (const Point point : path) {
    const PlanePoint in_plane = is_in_plane ? PlanePoint{point.x / 2.0, point.y / 2.0}
                                            : PlanePoint{point.x + 0.5, point.y + 0.5};
    if (coordinates.frame_on_globe) {
      places.push_back(coordinates.frame_on_globe->place_of(in_plane));
    } else {
      points.push_back(is_in_plane ? coordinates.in_plane(in_plane) : coordinates.cell(point));
    }
  }
  if (to_degrees_) {
    to_degrees_->convert(places);
  }
  const auto to_a_millimetre = [](double degrees) { return std::round(degrees * 1e9) / 1e9; };
  for (std::size_t place = 0; place < places.size(); ++place) {
    places[place].x = std::remainder(places[place].x, 360);
    // RFC 7946 asks that a line be cut at the 180th meridian.
    if (place > 0 && std::abs(places[place].x - places[place - 1].x) > 180) {
      jumps.push_back(place - 1);
    }
    points.push_back({to_a_millimetre(places[place].x), to_a_millimetre(places[place].y)});
  }
  std::ranges::sort(jumps);
  return line_feature(points, jumps, std::move(properties));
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
