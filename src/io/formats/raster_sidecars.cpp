#include "formats/raster_sidecars.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <pugixml.hpp>
#include <string>

#include "files/file_error.hpp"
#include "files/file_name.hpp"
#include "files/input_file.hpp"

namespace gridpath {
namespace {

std::optional<std::string> sidecar_text(const std::filesystem::path& path) {
  if (std::error_code missing; !is_regular_file(path, missing)) {
    return std::nullopt;
  }
  return std::string(InputFile(path).take_rest(std::size_t{1} << 24));
}

/// Returns whether a coordinate system is in degrees, or nothing if the text is empty. It may be
/// WKT 1 or 2, ArcInfo's older form, or a PROJ string. A projected system also names a geographic
/// one, so the projected kind is looked for first.
std::optional<bool> names_degrees(std::string_view coordinate_system) {
  std::string text = lowercase(coordinate_system);
  std::erase(text, '\0');  // This leaves the ASCII letters of a file in UTF-16.
  const auto has_one_of = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(
        words, [&](std::string_view word) { return text.find(word) != std::string::npos; });
  };
  if (trim(text).empty()) {
    return std::nullopt;
  }
  return !has_one_of({"projcs", "projcrs", "projectedcrs"}) &&
         has_one_of({"geogcs", "geogcrs", "geodcrs", "geographic", "longlat", "latlong"});
}

double band_number(pugi::xml_node band, const char* name, double otherwise) {
  const std::string_view text = trim(band.child_value(name));
  const double number = text.empty() ? otherwise : parse_number<double>(text).value_or(NAN);
  if (!std::isfinite(number)) {
    throw Error(concat(name, " cannot be ", quote(text)));
  }
  return number;
}

RasterSidecars parse_aux_xml(const std::string& text) {
  pugi::xml_document document;
  if (const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
      !result) {
    throw Error(concat("this is not valid XML: ", result.description()));
  }
  const pugi::xml_node dataset = document.child("PAMDataset");
  const pugi::xml_node band = dataset.child("PAMRasterBand");
  return {names_degrees(dataset.child_value("SRS")), band_number(band, "Scale", 1),
          band_number(band, "Offset", 0)};
}

}  // namespace

RasterSidecars read_raster_sidecars(const std::filesystem::path& raster) {
  std::filesystem::path path =
      has_gzip_name(raster) ? raster.parent_path() / raster.stem() : raster;
  RasterSidecars sidecars;
  const std::string aux_xml = path.string() + ".aux.xml";
  if (const std::optional<std::string> text = sidecar_text(aux_xml)) {
    sidecars = locating_errors({aux_xml}, [&] { return parse_aux_xml(*text); });
  }
  for (const char* const extension : {"prj", "PRJ"}) {
    if (!sidecars.is_in_degrees.has_value()) {
      sidecars.is_in_degrees =
          names_degrees(sidecar_text(path.replace_extension(extension)).value_or(""));
    }
  }
  return sidecars;
}

}  // namespace gridpath
