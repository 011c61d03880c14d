#include "report/path_exports.hpp"

#include <algorithm>
#include <cmath>

namespace gridpath {

std::vector<std::size_t> jumps_of(PathView path, const Links* links, const Lattice& lattice) {
  std::vector<std::size_t> jumps;
  for (std::size_t place = 0; place + 1 < path.size(); ++place) {
    const Point from = path[place];
    const std::optional<Direction> heading = lattice.heading_between(from, path[place + 1]);
    if (heading ? from + lattice.offset(from, *heading) != path[place + 1]
                : links != nullptr && links->cost(from, path[place + 1]).value_or(wall) < wall) {
      jumps.push_back(place);
    }
  }
  return jumps;
}

Json line_feature(const Json& path, std::span<const std::size_t> jumps, Json properties) {
  Json lines = Json::array();
  for (std::size_t place = 0; place < path.size(); ++place) {
    if (place == 0 || std::ranges::binary_search(jumps, place - 1)) {
      lines.push_back(Json::array());
    }
    lines.back().push_back(path[place]);
  }
  for (Json& line : lines) {
    if (line.size() == 1) {
      line.push_back(Json(line.front()));  // A GeoJSON line needs at least two points.
    }
  }
  const Json geometry = lines.size() == 1
                            ? Json{{"type", "LineString"}, {"coordinates", lines.front()}}
                            : Json{{"type", "MultiLineString"}, {"coordinates", lines}};
  return {{"type", "Feature"},
          {"geometry", path.empty() ? Json() : geometry},
          {"properties", std::move(properties)}};
}

std::string poses_csv(const Json& path, const Json& faced) {
  std::string text = "x,y,yaw\n";
  double yaw = 0;
  for (std::size_t place = 0; place < path.size(); ++place) {
    const auto [x, y] = path[place].get<std::array<double, 2>>();
    if (place + 1 < path.size()) {
      const auto [next_x, next_y] = faced[place].get<std::array<double, 2>>();
      yaw = std::atan2(next_y - y, next_x - x);
    }
    text += fmt::format("{},{},{:.7g}\n", x, y, yaw);
  }
  return text;
}

}  // namespace gridpath
