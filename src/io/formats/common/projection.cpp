#include "formats/common/projection.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "files/gdal_loader.hpp"
#include "files/text.hpp"

namespace gridpath {
namespace {

constexpr double wgs84_radius = 6378137;

/// Returns the number that follows the name in the WKT node at `node`, as in `UNIT["metre",1]`.
std::optional<double> number_of_node(std::string_view text, std::size_t node) {
  const std::size_t name_end = node == std::string_view::npos ? node : text.find("\",", node);
  if (name_end == std::string_view::npos) {
    return std::nullopt;
  }
  text.remove_prefix(name_end + 2);
  return parse_number<double>(trim(text.substr(0, text.find_first_of(",]"))));
}

}  // namespace

Projection::Projection(std::string_view text) : text_(text) {
  std::erase(text_, '\0');  // This leaves the ASCII letters of a file in UTF-16.
  text_.erase(text_.begin(), std::ranges::find_if(text_, [](unsigned char letter) {
                return letter > ' ' && letter < 0x80;
              }));
  text_.erase(text_.find_last_not_of(" \t\r\n") + 1);
  words_ = lowercase(text_);
  words_.erase(std::min(
      {words_.find("vert_cs["), words_.find("vertcs["), words_.find("vertcrs["), words_.size()}));
}

Projection Projection::wgs84() {
  return Projection(
      R"(GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],)"
      R"(PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433],AUTHORITY["EPSG","4326"]])");
}

bool Projection::has_one_of(std::initializer_list<std::string_view> words) const {
  return std::ranges::any_of(
      words, [&](std::string_view word) { return words_.find(word) != std::string::npos; });
}

bool Projection::is_in_degrees() const {
  // A projected system names a geographic one too.
  return !has_one_of({"projcs", "projcrs", "projectedcrs"}) &&
         has_one_of({"geogcs", "geogcrs", "geodcrs", "geographic", "longlat", "latlong"});
}

bool Projection::is_wgs84() const {
  return is_in_degrees() && has_one_of({"wgs_1984", "world geodetic system 1984"}) &&
         !has_one_of({"derivingconversion", "ob_tran"});
}

bool Projection::is_web_mercator() const {
  return has_one_of({"pseudo-mercator", "pseudo mercator", "web_mercator"});
}

bool Projection::has_metres() const {
  return is_in_degrees() || (number_of_node(words_, words_.rfind("unit[")).value_or(1) == 1 &&
                             !has_one_of({"+units=ft", "+units=us-ft", "+units=km", " feet"}));
}

double Projection::equator_radius() const {
  if (!is_in_degrees()) {
    return 0;
  }
  if (has_one_of({"unit[\"grad", "unit[\"radian"})) {
    throw Error("the raster's angles are not degrees; project it with gdalwarp -t_srs");
  }
  const double radius =
      number_of_node(words_, std::min(words_.find("spheroid["), words_.find("ellipsoid[")))
          .value_or(wgs84_radius);
  return radius > 0 && std::isfinite(radius) ? radius : wgs84_radius;
}

std::string Projection::short_text() const {
  // The code of the whole system is the last node of all.
  const std::string plain = replace_all(text_, "\"", "");
  const std::size_t node = plain.rfind("[EPSG,");
  if (node != std::string::npos && plain.ends_with("]]")) {
    if (const auto code = parse_number<int>(plain.substr(node + 6, plain.size() - node - 8))) {
      return concat("EPSG:", *code);
    }
  }
  return text_;
}

PlaceConverter::PlaceConverter(const Projection& from, const Projection& to,
                               std::string_view purpose) {
  if (from.text() != to.text() && (!from.is_wgs84() || !to.is_wgs84())) {
    reprojection_ = gdal::with_errors(
        [&] { return gdal::load_module(purpose).reprojection(from.text(), to.text()); });
  }
}

void PlaceConverter::convert(std::span<WorldPoint> places) const {
  if (reprojection_) {
    gdal::with_errors([&] { reprojection_->apply(places); });
  }
}

}  // namespace gridpath
