#include "report/path_exports.hpp"

#include <cmath>

namespace gridpath {

Json path_feature(Json result) {
  Json path = std::move(result["path"]);
  result.erase("path");
  if (path.size() == 1) {
    path.push_back(Json(path.front()));  // A GeoJSON line needs at least two points.
  }
  return {{"type", "Feature"},
          {"geometry", path.empty() ? Json() : Json{{"type", "LineString"}, {"coordinates", path}}},
          {"properties", std::move(result)}};
}

std::string poses_csv(const Json& path) {
  std::string text = "x,y,yaw\n";
  double yaw = 0;
  for (std::size_t place = 0; place < path.size(); ++place) {
    const auto [x, y] = path[place].get<std::array<double, 2>>();
    if (place + 1 < path.size()) {
      const auto [next_x, next_y] = path[place + 1].get<std::array<double, 2>>();
      yaw = std::atan2(next_y - y, next_x - x);
    }
    text += fmt::format("{},{},{:.7g}\n", x, y, yaw);
  }
  return text;
}

}  // namespace gridpath
