#include "gridpath/formats/esri_grid.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "gridpath/formats/cell_reader.hpp"
#include "gridpath/formats/token_reader.hpp"

namespace gridpath {
namespace {

constexpr auto raster_keys =
    std::to_array<std::string_view>({"ncols", "nrows", "xllcorner", "xllcenter", "yllcorner",
                                     "yllcenter", "cellsize", "dx", "dy", "nodata_value"});

class RasterReader {
 public:
  RasterReader(LineReader& lines, const ReadOptions& options)
      : tokens_(lines),
        legend_(&options.legend),
        cells_(options.cells.value_or(Cells::costs), options.legend, ThousandsMark::none) {}

  LoadedMap read() && {
    std::optional<std::string_view> word = read_header();
    const Extent extent{side("ncols"), side("nrows")};
    place(extent);
    std::vector<double> row;
    for (; word; word = tokens_.next()) {
      if (map_.grid.height() == extent.height) {
        throw Error(fmt::format("there are more numbers than the header's {}x{}", extent.width,
                                extent.height));
      }
      row.push_back(cost_of(*word));
      if (std::ssize(row) == extent.width) {
        map_.grid.add_row(row);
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
  /// Returns the first word after it.
  std::optional<std::string_view> read_header() {
    std::optional<std::string_view> word = tokens_.next();
    for (; word && std::ranges::count(raster_keys, lowercase(*word)) > 0; word = tokens_.next()) {
      const std::string key = lowercase(*word);
      const std::string_view text = tokens_.word("the value of " + key);
      const std::optional<double> value = parse_field_number(text);
      if (!value || (key != "nodata_value" && !(std::abs(*value) <= 1e9))) {
        throw Error(fmt::format("{} cannot be {}", key, quote(text)));
      }
      if (!header_.emplace(key, *value).second) {
        throw Error(fmt::format("{} is given twice", key));
      }
    }
    if (word && !parse_field_number(*word) && !legend_->find(*word)) {
      throw Error(fmt::format("expected a number or one of the keys {}, not {}",
                              listed(raster_keys), quote(*word)));
    }
    return word;
  }

  [[nodiscard]] double value(const std::string& key) const {
    if (!header_.contains(key)) {
      throw Error(fmt::format("the header lacks {}", key));
    }
    return header_.at(key);
  }

  [[nodiscard]] int side(const std::string& key) const {
    return parse_side(key, fmt::format("{}", value(key)));
  }

  /// Keeps the line, and returns its value.
  double keep(const std::string& key) {
    map_.raster_place += fmt::format("{} {}\n", key, value(key));
    return value(key);
  }

  double corner(const std::string& axis, double cell_size) {
    const std::string centre = axis + "llcenter";
    if (header_.contains(centre) && header_.contains(axis + "llcorner")) {
      throw Error(fmt::format("the header has both {} and {}llcorner", centre, axis));
    }
    return header_.contains(centre) ? keep(centre) - (cell_size / 2) : keep(axis + "llcorner");
  }

  void place(Extent extent) {
    const bool has_sides = header_.contains("dx") && !header_.contains("cellsize");
    const double across = value(has_sides ? "dx" : "cellsize");
    const double up = has_sides ? value("dy") : across;
    if (std::min(across, up) < 1e-9) {
      throw Error("the size of a cell must be positive");
    }
    const WorldPoint origin{corner("x", across), corner("y", up)};
    map_.raster_place += has_sides ? fmt::format("dx {}\ndy {}\n", across, up)
                                   : fmt::format("cellsize {}\n", across);
    if (across == up) {
      map_.frame = {origin, across, 0, extent.width, extent.height};
    } else {
      map_.notes.push_back(
          fmt::format("the cells are {} by {}, and were read as squares", across, up));
    }
    if (header_.contains("nodata_value")) {
      map_.no_data = header_.at("nodata_value");
    }
  }

  /// The header may spell a 32-bit number with more digits than the cells do.
  [[nodiscard]] bool is_missing(double number) const {
    const double mark = map_.no_data.value_or(-9999);
    return number == mark || (std::isnan(number) && std::isnan(mark)) ||
           (std::abs(mark) > 1e9 && std::abs((number / mark) - 1) < 1e-5);
  }

  double cost_of(std::string_view word) {
    const std::optional<double> number = parse_field_number(word);
    if (number && is_missing(*number)) {
      return legend_->find(word).value_or(wall);
    }
    const std::optional<double> cost = number ? cells_.read_number(*number) : cells_.read(word);
    if (!cost) {
      throw Error(cells_.complaint(word));
    }
    free_of_charge_ += number && *number <= 0 && *cost == wall && legend_->empty() ? 1 : 0;
    return *cost;
  }

  void review() {
    map_.cells = cells_.reading();
    std::ranges::copy(cells_.review(), std::back_inserter(map_.notes));
    if (free_of_charge_ > 0) {
      map_.notes.push_back(
          fmt::format("{} of 0 or less read as walls; --legend gives them a cost, as in '0=0.001'",
                      counted(free_of_charge_, "cell")));
    }
  }

  TokenReader tokens_;
  const Legend* legend_;
  CellReader cells_;
  std::map<std::string, double> header_;
  std::size_t free_of_charge_ = 0;
  LoadedMap map_;
};

}  // namespace

LoadedMap read_esri_grid(InputFile& input, const ReadOptions& options) {
  LineReader lines(input);
  return locating_errors(lines.place(), [&] { return RasterReader(lines, options).read(); });
}

EsriHeader::EsriHeader(const LoadedMap& map) {
  const Frame frame = map.frame.value_or(Frame{});
  if (frame.yaw != 0) {
    throw Error("an .asc cannot hold a map that is turned, as this one is by its origin's yaw");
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
