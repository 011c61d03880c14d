#include "formats/queries/geojson_points.hpp"

#include <nlohmann/json.hpp>

#include "files/text.hpp"
#include "gridpath/error.hpp"

namespace gridpath {
namespace {

constexpr std::size_t most_geojson_bytes = std::size_t{1} << 28;

void collect_points(const nlohmann::json& object, std::vector<WorldPoint>& points) {
  if (object.is_null()) {
    throw Error(concat("the feature after ", counted(points.size(), "point"), " has no geometry"));
  }
  const auto add = [&](const nlohmann::json& position) {
    points.push_back({position.at(0).get<double>(), position.at(1).get<double>()});
  };
  const auto type = object.at("type").get<std::string>();
  if (type == "Point") {
    add(object.at("coordinates"));
  } else if (type == "MultiPoint") {
    std::ranges::for_each(object.at("coordinates"), add);
  } else if (type == "Feature") {
    collect_points(object.at("geometry"), points);
  } else if (type == "FeatureCollection" || type == "GeometryCollection") {
    for (const auto& part : object.at(type == "FeatureCollection" ? "features" : "geometries")) {
      collect_points(part, points);
    }
  } else {
    throw Error(concat("expected points, not a ", quote(type),
                       "; take a point of each shape first, as QGIS's \"Point on surface\" does"));
  }
}

/// Returns the file's coordinate system. RFC 7946 allows only WGS 84, but GDAL and QGIS still name
/// others as GeoJSON did before it, as in "urn:ogc:def:crs:EPSG::32633".
Projection projection_of(const nlohmann::json& root) {
  if (!root.contains("crs") || root["crs"].is_null()) {
    return Projection::wgs84();
  }
  const auto name = root["crs"].at("properties").at("name").get<std::string>();
  const std::optional<int> code = parse_number<int>(name.substr(name.find_last_of(":/") + 1));
  if (name.ends_with("CRS84") || code == 4326) {
    return Projection::wgs84();
  }
  if (!code || name.find("EPSG") == std::string::npos) {
    throw Error(concat("the crs ", quote(name),
                       " is no EPSG code; convert the file with ogr2ogr -t_srs EPSG:4326"));
  }
  return Projection(concat("EPSG:", *code));
}

}  // namespace

std::vector<WorldPoint> read_geojson_points(InputFile& input, const Projection& projection) try {
  const auto root =
      nlohmann::json::parse(input.take_rest(most_geojson_bytes), [](int depth, auto, const auto&) {
        return depth <= 64 ? true : throw Error("the JSON is nested too deeply");
      });
  std::vector<WorldPoint> points;
  collect_points(root, points);
  if (projection.is_on_globe()) {
    const Projection own = projection_of(root);
    for (const auto [x, y] : own.is_wgs84() ? points : std::vector<WorldPoint>()) {
      if (std::abs(x) > 360 || std::abs(y) > 90) {
        throw Error(concat(x, ",", y,
                           " is no longitude and latitude, as GeoJSON has them; convert the file "
                           "with ogr2ogr -t_srs EPSG:4326"));
      }
    }
    PlaceConverter(own, projection, "converting points to the map's projection").convert(points);
  }
  return points;
} catch (const nlohmann::json::exception& error) {
  throw Error(concat("this is not valid GeoJSON: ", error.what()));
}

}  // namespace gridpath
