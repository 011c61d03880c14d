#include "formats/raster/esri_grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <initializer_list>
#include <optional>
#include <pugixml.hpp>
#include <string>

#include "files/file_error.hpp"
#include "files/file_name.hpp"
#include "files/input_file.hpp"
#include "formats/common/cell_reader.hpp"
#include "formats/raster/asc_header.hpp"

namespace gridpath {
namespace {

/// Holds what the `.prj` and GDAL's `.aux.xml` beside a raster say about the raster.
struct RasterSidecars {
  /// This says whether coordinates are degrees, and is unset if no coordinate system is named.
  std::optional<bool> is_in_degrees;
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
        cells_(options.cells.value_or(Cells::costs), options.legend, ThousandsMark::none),
        sidecars_(sidecars),
        header_(read_asc_header(tokens_)),
        mark_(header_.no_data.value_or("-9999")),
        mark_number_(parse_field_number(mark_).value_or(NAN)) {}

  LoadedMap read() && {
    place();
    map_.cells = cells_.reading();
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
    map_.raster_place = header_.place;
    map_.no_data = mark_number_;
    const bool is_known = header_.is_in_degrees || sidecars_.is_in_degrees.has_value();
    map_.is_in_degrees =
        header_.is_in_degrees || sidecars_.is_in_degrees.value_or(seems_in_degrees(header_));
    if (map_.is_in_degrees) {
      report_cell_shape(
          is_known ? "the raster is in degrees"
                   : "the raster has no .prj, and by its place and cell size it is in degrees",
          "project it with gdalwarp -t_srs");
    } else if (header_.cell_width != header_.cell_height) {
      const double side = std::min(header_.cell_width, header_.cell_height);
      report_cell_shape(fmt::format("the cells are {:.12g} by {:.12g}, which is not square",
                                    header_.cell_width, header_.cell_height),
                        fmt::format("resample it with gdalwarp -tr {0:.12g} {0:.12g}", side));
    } else {
      map_.frame = {header_.origin, header_.cell_width, 0, header_.extent.width,
                    header_.extent.height};
    }
  }

  void report_cell_shape(std::string_view cause, std::string_view remedy) {
    if (options_->needs_square_cells) {
      throw FileError({tokens_.place().file},
                      fmt::format("{}, so steps would have the wrong lengths; {}, or convert it to "
                                  "a .csv to take its cells for squares",
                                  cause, remedy));
    }
    map_.notes.push_back(fmt::format(
        "{}; searches refuse it, and in any other format its cells count as squares", cause));
  }

  /// True if `number` matches the mark for missing data. The match is approximate, since either may
  /// have been rounded to 32 bits, and that type's extremes are printed to any precision.
  [[nodiscard]] bool is_missing(double number) const {
    constexpr double huge = 1e9;
    if (std::abs(mark_number_) > huge) {
      return number == mark_number_ || std::abs((number / mark_number_) - 1) < 1e-5;
    }
    return std::abs(number) < 2 * huge &&
           static_cast<float>(number) == static_cast<float>(mark_number_);
  }

  /// Returns the cost of a no-data cell spelled `word`: a wall, unless the legend lists that word
  /// or the header's no-data value. The legend's `*` does not apply. A missing height is NaN.
  [[nodiscard]] double cost_of_missing(std::string_view word) const {
    for (const std::string_view name : {word, std::string_view(mark_)}) {
      if (const std::optional<double> cost = options_->legend.find(name); cost && name != "*") {
        return *cost;
      }
    }
    return map_.cells == Cells::heights ? std::nan("") : wall;
  }

  [[nodiscard]] double value_of(double stored) const {
    const double number = stored * header_.multiplier;
    return ((header_.is_of_integers ? std::trunc(number) : number) * sidecars_.scale) +
           sidecars_.offset;
  }

  double cost_of(std::string_view word) {
    const std::optional<double> number = parse_field_number(word);
    if (number && !std::isnan(*number)) {
      return is_missing(*number) ? cost_of_missing(word) : cost_of_value(value_of(*number));
    }
    if (word == mark_ || spells_missing_data(word)) {
      return cost_of_missing(word);
    }
    if (const std::optional<double> cost = cells_.read(word)) {
      return *cost;
    }
    throw Error(cells_.error_for(word));
  }

  double cost_of_value(double value) {
    const std::optional<double> cost = cells_.read_number(value);
    if (!cost) {
      throw Error(cells_.error_for(fmt::format("{}", value)));
    }
    if (value <= 0 && cells_.reading() == Cells::costs && !options_->legend.find_number(value)) {
      if (value == 0) {
        throw Error(
            "a cost of 0 is free ground in GIS tools and a wall in gridpath; say which with "
            "--legend '0=0.001' or --legend '0=wall'");
      }
      negative_cells_ += *cost == wall ? 1 : 0;
    }
    return *cost;
  }

  void review() {
    std::ranges::copy(cells_.review(), std::back_inserter(map_.notes));
    if (negative_cells_ > 0) {
      map_.notes.push_back(
          fmt::format("{} below 0 read as walls", counted(negative_cells_, "cell")));
    }
    if (sidecars_.scale != 1 || sidecars_.offset != 0) {
      map_.notes.push_back(fmt::format("applied the scale {} and the offset {} of its .aux.xml",
                                       sidecars_.scale, sidecars_.offset));
    }
  }

  TokenReader tokens_;
  const ReadOptions* options_;
  CellReader cells_;
  RasterSidecars sidecars_;
  AscHeader header_;
  /// These hold the mark for missing data as it is spelled, and as a number (NaN for a word).
  std::string mark_;
  double mark_number_;
  std::size_t negative_cells_ = 0;
  LoadedMap map_;
};

}  // namespace

LoadedMap read_esri_grid(InputFile& input, const ReadOptions& options) {
  const RasterSidecars sidecars = read_raster_sidecars(input.name());
  LineReader lines(input);
  return locating_errors(lines.place(),
                         [&] { return RasterReader(lines, options, sidecars).read(); });
}

EsriHeader::EsriHeader(const LoadedMap& map) {
  const Frame frame = map.frame.value_or(Frame{});
  if (frame.yaw != 0) {
    throw Error("an .asc cannot hold a map that is turned, as this one is by its origin's yaw");
  }
  if (map.is_in_degrees) {
    throw Error("an .asc alone would not say that the raster is in degrees; use gdal_translate");
  }
  const double mark = map.no_data.value_or(0);
  no_data = fmt::format("{}", mark < 0 ? mark : -9999);
  text = fmt::format("ncols {}\nnrows {}\n{}NODATA_value {}\n", map.grid.width(), map.grid.height(),
                     map.raster_place.empty()
                         ? fmt::format("xllcorner {}\nyllcorner {}\ncellsize {}\n", frame.origin.x,
                                       frame.origin.y, frame.cell_size)
                         : map.raster_place,
                     no_data);
}

std::string write_esri_grid(const LoadedMap& map) {
  EsriHeader header(map);
  const Grid& grid = map.grid;
  for_each_point(grid.extent(), [&](Point cell) {
    header.text += grid.is_free(cell) ? fmt::format("{}", grid.cost(cell)) : header.no_data;
    header.text += cell.x + 1 == grid.width() ? '\n' : ' ';
  });
  return std::move(header.text);
}

}  // namespace gridpath
