#include "formats/raster/esri_grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <optional>
#include <pugixml.hpp>
#include <string>

#include "files/file_error.hpp"
#include "files/file_name.hpp"
#include "files/input_file.hpp"
#include "formats/raster/asc_header.hpp"
#include "formats/raster/raster_cells.hpp"

namespace gridpath {
namespace {

/// Holds what the `.prj` and GDAL's `.aux.xml` beside a raster say about the raster.
struct RasterSidecars {
  Projection projection;
  /// A cell's value is its stored number times the scale, plus the offset.
  double scale = 1;
  double offset = 0;
};

std::optional<std::string> sidecar_text(const std::filesystem::path& path) {
  if (std::error_code missing; !is_regular_file(path, missing)) {
    return std::nullopt;
  }
  return std::string(InputFile(path).take_rest(std::size_t{1} << 24));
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
  return {Projection(dataset.child_value("SRS")), band_number(band, "Scale", 1),
          band_number(band, "Offset", 0)};
}

RasterSidecars read_raster_sidecars(const std::filesystem::path& raster) {
  std::filesystem::path path =
      has_gzip_name(raster) ? raster.parent_path() / raster.stem() : raster;
  RasterSidecars sidecars;
  const std::string aux_xml = path.string() + ".aux.xml";
  if (const std::optional<std::string> text = sidecar_text(aux_xml)) {
    sidecars = locating_errors({aux_xml}, [&] { return parse_aux_xml(*text); });
  }
  for (const char* const extension : {"prj", "PRJ"}) {
    if (sidecars.projection.empty()) {
      sidecars.projection =
          Projection(sidecar_text(path.replace_extension(extension)).value_or(""));
    }
  }
  return sidecars;
}

/// True if a raster lies in the range of longitudes and latitudes, and its cell size makes sense
/// only in degrees: under 0.001, or whole seconds of arc that are no round number.
bool seems_in_degrees(const AscHeader& header) {
  const double size = header.cell_width;
  const auto is_whole = [](double number) { return std::abs(number - std::round(number)) < 1e-3; };
  const double east = header.origin.x + (size * header.extent.width);
  const double north = header.origin.y + (header.cell_height * header.extent.height);
  return header.origin.x >= -181 && east <= 361 && header.origin.y >= -91 && north <= 91 &&
         (size < 0.001 || (size < 0.1 && is_whole(size * 3600) && !is_whole(size * 1e5)));
}

class RasterReader {
 public:
  RasterReader(LineReader& lines, const ReadOptions& options, RasterSidecars sidecars)
      : tokens_(lines),
        options_(&options),
        sidecars_(std::move(sidecars)),
        header_(read_asc_header(tokens_)),
        cells_(options, header_.no_data.value_or("-9999")) {}

  LoadedMap read() && {
    place();
    map_.cells = cells_.reader().reading();
    const Extent extent = header_.extent;
    std::vector<double> row;
    for (std::optional<std::string_view> word = header_.first_cell; word; word = tokens_.next()) {
      if (map_.grid.height() == extent.height) {
        throw Error(fmt::format("there are more numbers than the header's {}x{}", extent.width,
                                extent.height));
      }
      row.push_back(cost_of(*word));
      if (std::ssize(row) == extent.width) {
        map_.add_row(row);
        row.clear();
      }
    }
    if (map_.grid.height() < extent.height) {
      throw Error(fmt::format("the file ends after {}, the header says {}",
                              counted(map_.grid.height(), "whole row"), extent.height));
    }
    review();
    return std::move(map_);
  }

 private:
  void place() {
    Projection projection = sidecars_.projection;
    if (header_.is_in_degrees && !projection.is_in_degrees()) {
      projection = Projection::wgs84();
    }
    map_.raster = {
        .projection = projection, .esri_lines = header_.place, .no_data = cells_.mark_number()};
    const Place file{tokens_.place().file};
    if (projection.empty() && seems_in_degrees(header_)) {
      constexpr std::string_view doubt =
          "the raster has no .prj, and by its place and cell size it is in degrees; add its .prj, "
          "as with gdalsrsinfo -o wkt_esri EPSG:4326, or convert it to a .csv to take its cells "
          "for squares";
      if (options_->needs_lengths) {
        throw FileError(file, doubt);
      }
      map_.notes.emplace_back(doubt);
      return;
    }
    locating_errors(file, [&] {
      map_.place(raster_frame(header_.origin, header_.cell_width, header_.cell_height,
                              header_.extent, projection));
    });
  }

  [[nodiscard]] double value_of(double stored) const {
    const double number = stored * header_.multiplier;
    return ((header_.is_of_integers ? std::trunc(number) : number) * sidecars_.scale) +
           sidecars_.offset;
  }

  double cost_of(std::string_view word) {
    const std::optional<double> number = parse_field_number(word);
    if (number && !std::isnan(*number)) {
      return cells_.is_missing(*number) ? cells_.cost_of_missing(word)
                                        : cells_.cost_of(value_of(*number));
    }
    if (word == cells_.mark() || spells_missing_data(word)) {
      return cells_.cost_of_missing(word);
    }
    if (const std::optional<double> cost = cells_.reader().read(word)) {
      return *cost;
    }
    throw Error(cells_.reader().error_for(word));
  }

  void review() {
    std::ranges::copy(cells_.review(), std::back_inserter(map_.notes));
    if (sidecars_.scale != 1 || sidecars_.offset != 0) {
      map_.notes.push_back(fmt::format("applied the scale {} and the offset {} of its .aux.xml",
                                       sidecars_.scale, sidecars_.offset));
    }
  }

  TokenReader tokens_;
  const ReadOptions* options_;
  RasterSidecars sidecars_;
  AscHeader header_;
  RasterCells cells_;
  LoadedMap map_;
};

}  // namespace

LoadedMap read_esri_grid(InputFile& input, const ReadOptions& options) {
  const RasterSidecars sidecars = read_raster_sidecars(input.name());
  LineReader lines(input);
  return locating_errors(lines.place(),
                         [&] { return RasterReader(lines, options, sidecars).read(); });
}

}  // namespace gridpath
