#include "formats/raster/geotiff.hpp"

#include <fmt/format.h>

#include <cmath>
#include <filesystem>

#include "files/gdal_loader.hpp"
#include "formats/raster/raster_cells.hpp"

namespace gridpath {
namespace {

bool starts_as_tiff(InputFile& input) {
  using namespace std::string_view_literals;
  const std::string_view head = input.take(4);
  return head == "II*\0"sv || head == "MM\0*"sv || head == "II+\0"sv || head == "MM\0+"sv;
}

/// Returns the names of the files beside a GeoTIFF that GDAL may read: its metadata, its world file
/// and its mask.
std::vector<std::string> siblings_of(const std::filesystem::path& file) {
  const std::string name = file.filename().string();
  const std::string stem = file.stem().string();
  std::vector<std::string> siblings;
  for (const std::string& sibling : {name + ".aux.xml", name + ".msk", name + "w", stem + ".tfw",
                                     stem + ".TFW", stem + ".wld"}) {
    if (std::error_code missing; is_regular_file(file.parent_path() / sibling, missing)) {
      // GDAL opens a mask with any driver that the process has, and some drivers follow links.
      if (InputFile input(file.parent_path() / sibling);
          sibling.ends_with(".msk") && !starts_as_tiff(input)) {
        throw Error(concat("the mask ", quote(sibling), " is no TIFF"));
      }
      siblings.push_back(sibling);
    }
  }
  return siblings;
}

std::unique_ptr<gdal::Band> open_geotiff(InputFile& input, std::optional<int> number) {
  if (!starts_as_tiff(input)) {
    throw Error("this is no TIFF; gdal_translate makes a GeoTIFF of any raster");
  }
  const std::filesystem::path file = std::filesystem::absolute(input.name());
  if (std::error_code missing; input.is_compressed() || !is_regular_file(file, missing)) {
    throw Error("a GeoTIFF is read from a plain file, and not from a pipe or a .gz");
  }
  // GDAL gives a meaning of its own to names that begin with /vsi.
  const std::string name = (file.string().starts_with("/vsi") ? "/." : "") + file.string();
  std::unique_ptr<gdal::Band> band =
      gdal::load_module("a GeoTIFF").open(name, number.value_or(1), siblings_of(file));
  const gdal::RasterHeader& header = band->header();
  require_valid(Extent{header.width, header.height});
  if (!number && header.bands > 1) {
    throw Error(
        fmt::format("the GeoTIFF has {} bands; choose the map's with --band N, or take one "
                    "out with gdal_translate -b N",
                    header.bands));
  }
  if (!header.transform && header.has_control_points) {
    throw Error("the raster is placed by control points; turn it north up with gdalwarp");
  }
  band->require_whole();
  return band;
}

/// Gives the map its place. Returns true if the file's first row is the southern one.
bool place_geotiff(const gdal::RasterHeader& header, LoadedMap& map) {
  map.raster.no_data = header.no_data;
  if (!header.transform) {
    return false;
  }
  gdal::GeoTransform transform = *header.transform;
  double& top = transform[3];
  double& per_row = transform[5];
  const bool is_south_up = per_row > 0;
  if (is_south_up) {
    top += per_row * header.height;
    per_row = -per_row;
    map.notes.emplace_back("the raster is stored south up, and was turned so that row 0 is north");
  }
  map.raster.projection = Projection(header.projection);
  map.raster.transform = transform;
  map.place(raster_frame(transform, {header.width, header.height}, map.raster.projection));
  return is_south_up;
}

/// Returns the factor that gives heights in feet the metres of the map's own lengths, or else 1.
double factor_for_heights(const gdal::RasterHeader& header, LoadedMap& map) {
  const std::string unit = lowercase(header.unit);
  if (map.cells != Cells::heights || !map.raster.projection.has_metres() ||
      !(unit.ends_with("foot") || unit.ends_with("feet") || unit.ends_with("ft"))) {
    return 1;
  }
  map.notes.emplace_back("the heights are in feet, and were converted to metres");
  return unit.starts_with("us") ? 1200.0 / 3937 : 0.3048;
}

LoadedMap read_band(gdal::Band& band, const ReadOptions& options) {
  const gdal::RasterHeader& header = band.header();
  RasterCells cells(options, fmt::format("{}", header.no_data.value_or(NAN)));
  LoadedMap map{.cells = cells.reader().reading()};
  const bool is_south_up = place_geotiff(header, map);
  const double missing = cells.cost_of_missing("nan");
  const double factor = factor_for_heights(header, map);
  map.reserve({header.width, header.height});
  for (int y = 0; y < header.height; ++y) {
    const std::span<double> row = band.row(is_south_up ? header.height - 1 - y : y);
    int x = 0;
    try {
      for (; x < header.width; ++x) {
        row[x] = std::isnan(row[x]) || (header.no_data && cells.is_missing(row[x]))
                     ? missing
                     : cells.cost_of(((row[x] * header.scale) + header.offset) * factor);
      }
    } catch (const Error& error) {
      throw Error(concat("cell ", x, ",", y, ": ", error.what()), error.kind());
    }
    map.add_row(row);
  }
  std::ranges::copy(cells.review(), std::back_inserter(map.notes));
  if (header.scale != 1 || header.offset != 0) {
    map.notes.push_back(
        fmt::format("applied its scale {} and its offset {}", header.scale, header.offset));
  }
  return map;
}

}  // namespace

LoadedMap read_geotiff(InputFile& input, const ReadOptions& options) {
  return gdal::with_errors([&] { return read_band(*open_geotiff(input, options.band), options); });
}

}  // namespace gridpath
